import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "./json-schema";
import { narrowSchema } from "./narrow-schema";

const MAX_LEVELS = 10;
const MAX_ENUM_VALUES = 1000;
const BOUNDS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minItems",
  "maxItems",
];
const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
const LOOKAROUND = /\(\?<?[=!]/;

/** The schema as OpenAI's strict mode wants it, or undefined if that mode cannot express it. */
export function strictSchema(schema: JsonSchema): JsonObject | undefined {
  if (!isClosed(schema, 1) || countEnumValues(schema) > MAX_ENUM_VALUES) return undefined;
  return requireAll(narrowSchema(schema, accepts));
}

function accepts(keyword: string, value: unknown): boolean {
  if (keyword === "format") return FORMATS.test(String(value));
  if (keyword === "pattern") return !LOOKAROUND.test(String(value));
  return BOUNDS.includes(keyword);
}

function childrenOf({ properties = {}, items }: JsonSchema): JsonSchema[] {
  return items ? [items] : Object.values(properties);
}

/** Strict mode needs every name and type in advance, which a dictionary cannot give. */
function isClosed(schema: JsonSchema, level: number): boolean {
  if (!schema.type || level > MAX_LEVELS) return false;
  if (schema.type === "object" && schema.additionalProperties !== false) return false;
  return childrenOf(schema).every((child) => isClosed(child, level + 1));
}

function countEnumValues(schema: JsonSchema): number {
  // One more, for the null that an optional field gains.
  const own = schema.enum ? schema.enum.length + 1 : 0;
  return childrenOf(schema).reduce((sum, child) => sum + countEnumValues(child), own);
}

/** Strict mode has no optional fields. It sends null, which the argument parser reads as absent. */
function requireAll(schema: JsonSchema): JsonObject {
  const { properties, items, required = [] } = schema;
  if (items) return { ...schema, items: requireAll(items) };
  if (!properties) return { ...schema };

  const fields = Object.entries(properties).map(([name, field]) => [
    name,
    { ...requireAll(field), ...(!required.includes(name) && orNull(field)) },
  ]);
  return { ...schema, properties: Object.fromEntries(fields), required: Object.keys(properties) };
}

function orNull({ type, enum: values }: JsonSchema): JsonObject {
  return { type: [type, "null"], ...(values && { enum: [...values, null] }) };
}
