import type { JsonObject } from "@/lib/infra/json";
import { NOT_BLANK } from "@/lib/nodes/fields";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Call } from "./call";
import { withCredentialsArgument } from "./credentials-argument";
import { readIdempotencyKey } from "./idempotency";

/** What the caller gave for each credential type. `resolve` judges whether it is a reference. */
export type References = Record<string, string>;

const schemas = new WeakMap<ToolNode, JsonSchema>();

export interface Parsed {
  input: JsonObject;
  references: References;
}

export function parse(call: Call, node: ToolNode): Parsed {
  const parsed = parseArguments(argumentSchema(node), call.arguments);
  call.arguments = parsed;
  call.idempotencyKey = readIdempotencyKey(call.idempotencyKey);
  return split(parsed);
}

/** For arguments that are stored now, and called with later. */
export function parseAhead(node: ToolNode, args: unknown): Parsed {
  return split(parseArguments(argumentSchema(node), args));
}

function split(parsed: JsonObject): Parsed {
  const { credentials = {}, ...input } = parsed;
  return { input, references: credentials as References };
}

function argumentSchema(node: ToolNode): JsonSchema {
  let schema = schemas.get(node);
  if (!schema) {
    schema = withCredentialsArgument(node, () => ({ type: "string", pattern: NOT_BLANK }));
    schemas.set(node, schema);
  }
  return schema;
}
