import type { ImportedTool } from "@/lib/imports/definition";
import { capitalize, titleOf } from "@/lib/imports/schema/names";
import { listOf, textOf } from "@/lib/imports/schema/outline";
import { shorten } from "@/lib/imports/schema/wording";
import { invalidArguments } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { isText } from "@/lib/nodes/http/reply-text";
import type { Hints } from "@/lib/nodes/provider";
import { type Binding, flowsOf, type SignIn } from "./binding";
import { objectAt, objectOrEmpty } from "./document";
import { formerShapes } from "./former-shapes";
import { essenceOf, isConcrete, isJson } from "./media-types";
import { readBody } from "./read-body";
import { readScopes } from "./read-flows";
import { mergeParameters, readParameters } from "./read-parameters";
import { isSecured } from "./security";
import type { Servers } from "./servers";
import { upgradeOperation } from "./swagger";
import { ToolInput } from "./tool-input";

/** What a method does not tell stays unset: a POST may only search, and may also delete. */
const HINTS: Record<string, Hints> = {
  GET: { readOnly: true },
  HEAD: { readOnly: true },
  OPTIONS: { readOnly: true },
  POST: {},
  PUT: { readOnly: false, idempotent: true },
  PATCH: { readOnly: false },
  DELETE: { readOnly: false, destructive: true, idempotent: true },
};

/** An operation as the description has it, with what it inherits from its path. */
export interface Operation {
  key: string;
  method: string;
  path: string;
  /** What its tool is named after. */
  name: string;
  source: unknown;
  parameters: unknown[];
  servers: unknown;
  security: unknown;
}

interface Api {
  document: JsonObject;
  servers: Servers;
  signIns: SignIn[];
}

/** Throws a `PatchbayError` that says why the operation cannot be a tool. */
export function readOperation(
  operation: Operation,
  { document, servers, signIns }: Api,
  former?: Binding,
): Omit<ImportedTool<Binding>, "action"> {
  const { key, method } = operation;
  const hints = HINTS[method];
  if (!hints) throw invalidArguments(`${method} would echo the credential, so it is never sent.`);
  const source = objectAt(operation.source, "The operation");
  const path = pathOf(operation.path);
  const merged = mergeParameters(operation.parameters);
  const { parameters, requestBody, responses } = document.swagger
    ? upgradeOperation(document, source, merged)
    : { parameters: merged, requestBody: source.requestBody, responses: source.responses };

  const reply = readReply(method, objectOrEmpty(responses));
  const input = new ToolInput(reply.reply === "list", formerShapes(former, path));
  const binding: Binding = {
    method,
    path,
    basePath: servers.basePathOf(operation.servers),
    parameters: readParameters(input, path, parameters, signIns),
    body: readBody(input, method, requestBody),
    ...reply,
    isSecured: isSecured(operation.security) || undefined,
    scopes: readScopes(operation.security, flowsOf(signIns).code),
  };
  return { key, ...labelsOf(operation, source), hints, input: input.schema, binding };
}

/** Descriptions add a fragment, or a fixed query, to list one path twice. */
function pathOf(template: string): string {
  const path = template.trim().replace(/#.*/s, "");
  if (!path.startsWith("/") || /\\|\/(\.|%2e){1,2}(\/|\?|$)|\p{Cc}/iu.test(path)) {
    throw invalidArguments('Its path must start with "/", and stay under the base URL.');
  }
  return path;
}

function labelsOf(
  { key, name }: Operation,
  source: JsonObject,
): { title: string; description: string } {
  const summary = shorten(textOf(source.summary) ?? "", 200);
  const details = shorten(textOf(source.description) ?? "", 800);
  const sentences = details.startsWith(summary.slice(0, -1)) ? [details] : [summary, details];
  const description = capitalize(sentences.join(" ").trim()) || shorten(`Calls ${key}`, 200);
  return {
    title: capitalize(summary && summary.length <= 80 ? summary.slice(0, -1) : titleOf(name)),
    description: source.deprecated === true ? `Deprecated. ${description}` : description,
  };
}

function readReply(method: string, responses: JsonObject): Pick<Binding, "accept" | "reply"> {
  const successes = Object.keys(responses).filter((status) => status.startsWith("2"));
  const replies = (successes.length > 0 ? successes : ["default"]).map((status) =>
    objectOrEmpty(responses[status]),
  );
  const media = replies.flatMap(({ content }) => Object.entries(objectOrEmpty(content)));
  const schemas = media.map(([, described]) => objectOrEmpty(objectOrEmpty(described).schema));
  const types = media.map(([type]) => essenceOf(type)).filter(isConcrete);

  const json = types.find((type) => type === "application/json") ?? types.find(isJson);
  const isFile =
    schemas.some(({ type }) => type === "file") ||
    (types.length > 0 &&
      !json &&
      (!types.some(isText) || schemas.every(({ format }) => format === "binary")));
  if (isFile && method !== "HEAD" && method !== "OPTIONS") return { reply: "file" };

  const isList =
    schemas.some(
      ({ type, items }) => items || type === "array" || listOf(type).includes("array"),
    ) ||
    replies.some(({ headers }) =>
      Object.keys(objectOrEmpty(headers)).some((name) => /^link$/i.test(name)),
    );
  return { accept: json, reply: isList && method === "GET" ? "list" : undefined };
}
