import { nameActions } from "@/lib/imports/action-names";
import type { Definition, ImportedTool, Reading, SkippedTool } from "@/lib/imports/definition";
import { matchFormers } from "@/lib/imports/match";
import { wordsOf } from "@/lib/imports/schema/names";
import { listOf, textOf } from "@/lib/imports/schema/outline";
import { shorten } from "@/lib/imports/schema/wording";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { describeSize } from "@/lib/infra/sizes";
import type { Binding, SignIn } from "./binding";
import { loadDocument, objectAt, objectOrEmpty } from "./document";
import { LIMITS } from "./limits";
import { type Operation, readOperation } from "./read-operation";
import { readSignIns } from "./security";
import { Servers } from "./servers";

const METHODS = ["get", "head", "options", "post", "put", "patch", "delete", "trace"];

export interface DescriptionSource {
  /** The provider's. */
  id: string;
  text: string;
  /** In place of the description's own server. */
  baseUrl?: string;
  /** Where the text came from. A relative server is resolved against it. */
  sourceUrl?: string;
}

/**
 * It can take seconds and much memory, so a server calls `readDescription` instead. The fields of
 * tools and of the credential keep the names that they have in `former`.
 */
export async function readDocument(
  source: DescriptionSource,
  former?: Definition<Binding, SignIn>,
): Promise<Reading<Binding, SignIn>> {
  const { id, text, baseUrl, sourceUrl } = source;
  const document = await loadDocument(text);
  const skipped: SkippedTool[] = [];
  const operations = listOperations(document, skipped);
  const fallback = operations.every(({ servers }) => servers) ? operations[0]?.servers : undefined;
  const servers = new Servers(document, fallback, baseUrl, sourceUrl);
  const signIns = readSignIns(document, operations, servers, former?.signIns);
  const actions = nameActions(id, operations);
  const named = Array.from(actions, ([key, action]) => ({ key, action }));
  const formers = matchFormers(former?.tools ?? [], named);

  const tools: ImportedTool<Binding>[] = [];
  let bytes = 0;
  for (const operation of operations) {
    const tool = orSkip(operation.key, skipped, () =>
      readOperation(operation, { document, servers, signIns }, formers.get(operation.key)?.binding),
    );
    if (!tool) continue;
    bytes += JSON.stringify(tool).length;
    if (bytes > LIMITS.toolBytes)
      throw tooMany(`tools take more than ${describeSize(LIMITS.toolBytes)}`);
    tools.push({ ...tool, action: actions.get(tool.key) as string });
  }

  const info = objectOrEmpty(document.info);
  const name = shorten(textOf(info.title) ?? id, 80).replace(/\.$/, "");
  const about = textOf(info.summary) ?? textOf(info.description);
  const description = shorten(about ?? `The operations of ${name}`, 300);
  return { id, name, description, baseUrl: servers.baseUrl, signIns, tools, skipped };
}

function listOperations(document: JsonObject, skipped: SkippedTool[]): Operation[] {
  const operations: Operation[] = [];
  for (const [path, entry] of Object.entries(objectAt(document.paths ?? {}, "$.paths"))) {
    if (path.startsWith("x-")) continue;
    const item =
      orSkip(path, skipped, () => objectAt(entry, `$.paths[${JSON.stringify(path)}]`)) ?? {};
    for (const verb of METHODS.filter((verb) => verb in item)) {
      const { operationId, parameters, servers, security } = objectOrEmpty(item[verb]);
      const stated = textOf(operationId) ?? "";
      operations.push({
        key: `${verb.toUpperCase()} ${path}`,
        method: verb.toUpperCase(),
        path,
        name: wordsOf(stated).length > 0 ? stated : `${verb} ${path.replaceAll("{", " by ")}`,
        source: item[verb],
        parameters: [item.parameters ?? [], parameters ?? []].flat(),
        servers: [servers, item.servers].find((list) => listOf(list).length > 0),
        security: security ?? document.security,
      });
    }
    if (operations.length + skipped.length > LIMITS.operations) {
      throw tooMany(`operations number more than ${LIMITS.operations.toLocaleString("en")}`);
    }
  }
  if (operations.length + skipped.length > 0) return operations;
  throw invalidArguments("The description has no operations under $.paths.");
}

function orSkip<Value>(key: string, skipped: SkippedTool[], read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    const isStated = error instanceof PatchbayError;
    // Text of the wrong kind, in a place that nothing checks, is still only this operation's fault.
    skipped.push({ key, reason: isStated ? error.message : "It is not valid OpenAPI." });
    return undefined;
  }
}

function tooMany(problem: string): PatchbayError {
  return new PatchbayError("too_large", `The description's ${problem}. Import a part of it.`);
}
