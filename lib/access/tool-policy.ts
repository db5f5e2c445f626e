import { isDestructive, type ToolNode } from "@/lib/nodes/provider";
import type { Caller } from "./caller";
import { mayUseProvider } from "./provider-access";

/** A denied tool is not listed, and calling it looks like calling one that does not exist. */
export function decide(caller: Caller, node: ToolNode): "allow" | "ask" | "deny" {
  const { access } = caller;
  if (!mayUseProvider(caller, node.provider)) return "deny";
  if (access === "read") return node.hints.readOnly ? "allow" : "deny";
  return access === "ask" && isDestructive(node) ? "ask" : "allow";
}
