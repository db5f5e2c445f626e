import Type, { type Static } from "typebox";
import { choice } from "@/lib/nodes/fields";
import { isDestructive, type ToolNode } from "@/lib/nodes/provider";

export const toolSummarySchema = Type.Object({
  name: Type.String(),
  providerId: Type.String(),
  title: Type.String(),
  description: Type.String(),
  effect: choice(["read", "write", "destructive"]),
});

export type ToolSummary = Static<typeof toolSummarySchema>;

export function summarizeTool(node: ToolNode): ToolSummary {
  const { name, title, description, provider, hints } = node;
  const change = isDestructive(node) ? "destructive" : "write";
  const effect = hints.readOnly ? "read" : change;
  return { name, providerId: provider.id, title, description, effect };
}
