import type { JsonObject } from "@/lib/infra/json";
import { NOT_BLANK } from "./fields";
import type { JsonSchema } from "./json-schema";

/** Whether a vendor takes this keyword with this value. */
export type Accepts = (keyword: string, value: unknown) => boolean;

const STRUCTURE = ["type", "title", "description", "enum", "required", "additionalProperties"];

const LABELS: Record<string, string> = {
  default: "Default",
  format: "Format",
  pattern: "Pattern",
  minLength: "Minimum length",
  maxLength: "Maximum length",
  exclusiveMinimum: "Greater than",
  exclusiveMaximum: "Less than",
  multipleOf: "A multiple of",
  uniqueItems: "Items are unique",
};

/** Takes out the keywords that a vendor refuses. The model reads them in the description instead. */
export function narrowSchema(schema: JsonSchema, accepts: Accepts): JsonSchema {
  const { properties, items, ...keywords } = schema;
  const kept: JsonObject = {};
  const notes: string[] = [];
  for (const [keyword, value] of Object.entries(keywords)) {
    if (STRUCTURE.includes(keyword) || accepts(keyword, value)) kept[keyword] = value;
    // That an id is not blank goes without saying.
    else if (value !== NOT_BLANK) notes.push(noteOn(keyword, value));
  }

  const narrowed = withNotes(kept, notes);
  const { additionalProperties: values } = schema;
  if (items) narrowed.items = narrowSchema(items, accepts);
  if (typeof values === "object") narrowed.additionalProperties = narrowSchema(values, accepts);
  if (properties) {
    narrowed.properties = Object.fromEntries(
      Object.entries(properties).map(([name, field]) => [name, narrowSchema(field, accepts)]),
    );
  }
  return narrowed;
}

function noteOn(keyword: string, value: unknown): string {
  const shown = keyword === "default" ? JSON.stringify(value) : value;
  return `${LABELS[keyword] ?? keyword}: ${shown}.`;
}

function withNotes(schema: JsonSchema, notes: string[]): JsonSchema {
  if (notes.length === 0) return schema;
  return { ...schema, description: [schema.description, ...notes].filter(Boolean).join(" ") };
}
