import { decide, decideByLevel, findBreach } from "@/lib/access/tool-policy";
import { parseFileReference } from "@/lib/files/reference";
import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Call, CallServices } from "./call";
import { judgeUrl, ownLink } from "./fetch-file";
import { fileSourcesIn, takesFiles } from "./file-fields";

/** Refuses what a pause or a policy forbids. Answers with the reason, if the call must ask first. */
export function authorize(
  services: CallServices,
  call: Call,
  node: ToolNode,
  input: JsonObject,
): string | undefined {
  const { caller } = call;
  services.pauses.requireNotHeld(caller);
  const breach = findBreach(caller, node, input);
  if (breach) {
    throw new PatchbayError("forbidden", `A policy says that ${breach}. Nothing was done.`);
  }

  const asksForUrl = takesFiles(node) && judgeUrls(services, call, fileSourcesIn(node, input));
  if (decide(caller, node) !== "ask") {
    return asksForUrl
      ? `${node.name} is given a URL to fetch, which can carry data out`
      : undefined;
  }
  return decideByLevel(caller, node) === "ask"
    ? `${node.name} can delete or overwrite data`
    : `A policy holds ${node.name}`;
}

/** All of them, so that nobody is asked to approve a call that would then be refused. */
function judgeUrls(services: CallServices, { caller }: Call, sources: string[]): boolean {
  return sources
    .filter((source) => !parseFileReference(source) && !ownLink(services, source))
    .map((source) => judgeUrl(services, caller, source))
    .some(({ mustAsk }) => mustAsk);
}
