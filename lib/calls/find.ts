import { requirePermission } from "@/lib/access/permissions";
import { decide } from "@/lib/access/tool-policy";
import { PatchbayError } from "@/lib/infra/errors";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Call, CallServices } from "./call";

/** Unknown and forbidden tools look the same, so a caller learns nothing about what it may not use. */
export function find({ catalog }: CallServices, call: Call): ToolNode {
  const { tool, providerId, caller } = call;
  requirePermission(caller, "run tools");
  const node = typeof tool === "string" ? catalog.node(tool) : tool;
  const isServed = node && (providerId === undefined || node.provider.id === providerId);
  if (isServed && decide(caller, node) !== "deny") return node;

  throw new PatchbayError(
    "not_found",
    `Unknown tool "${toolName(call)}". List the tools to see which ones you may use.`,
  );
}

export function toolName({ tool }: Call): string {
  return typeof tool === "string" ? tool.slice(0, 128) : tool.name;
}
