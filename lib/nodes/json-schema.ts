/** The part of JSON Schema that nodes use: every MCP client and model vendor accepts it. */
export interface JsonSchema {
  type?: "object" | "array" | "string" | "number" | "integer" | "boolean";
  title?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  items?: JsonSchema;
  enum?: readonly string[];
  default?: unknown;
  pattern?: string;
  minLength?: number;
  format?: string;
  /** For the argument parser alone. It is not published. */
  contentMediaType?: string;
  /** Only in a `scalar` field, which is published as text. */
  anyOf?: JsonSchema[];
  maximum?: number;
  writeOnly?: boolean;
}

/**
 * An input schema as callers see it. To `run`, a field with a default is always there; to a caller
 * it is optional. Unknown fields are refused, so the schema says that too.
 */
export function publishInput(schema: JsonSchema): JsonSchema {
  const { properties, items, required, anyOf, contentMediaType: _, ...published } = schema;
  const { additionalProperties: values } = schema;
  if (anyOf) return { type: "string", ...published };
  if (items) return { ...published, items: publishInput(items) };
  if (typeof values === "object")
    return { ...published, additionalProperties: publishInput(values) };
  if (!properties) return published;

  const mustGive = required?.filter((name) => properties[name]?.default === undefined) ?? [];
  return {
    ...published,
    properties: Object.fromEntries(
      Object.entries(properties).map(([name, field]) => [name, publishInput(field)]),
    ),
    ...(mustGive.length > 0 && { required: mustGive }),
    additionalProperties: false,
  };
}

/** In free text every character counts. Ids, words from a list and dates have no spaces around. */
export function isFreeText(schema: JsonSchema): boolean {
  return schema.type === "string" && !schema.pattern && !schema.format && !schema.enum;
}
