import { findBreach } from "@/lib/access/tool-policy";
import { PatchbayError } from "@/lib/infra/errors";
import { type JsonObject, mapStrings } from "@/lib/infra/json";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Call } from "./call";

/** A rule on an address also holds for wherever that address leads. */
export function requireAllowedInstead(
  { caller, scrubber }: Call,
  node: ToolNode,
  input: JsonObject,
  given: string,
  url: URL,
): void {
  if (caller.policies.length === 0) return;
  // Otherwise a rule could test guesses at a secret that the redirect repeats.
  const address = scrubber.text(url.href);
  const instead = mapStrings(input, (text) => (text.trim() === given.trim() ? address : text));
  const breach = findBreach(caller, node, instead as JsonObject);
  if (!breach) return;
  const problem = `The address leads to ${address}, and a policy says that ${breach}.`;
  throw new PatchbayError("forbidden", `${problem} Nothing was sent there.`);
}
