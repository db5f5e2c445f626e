import type { Dialect } from "@/lib/imports/schema/conversion";
import { PIPELINE_FIELDS, type Portable, toPortable } from "@/lib/imports/schema/portable";
import type { Shape } from "@/lib/imports/schema/shape";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { pageFields } from "@/lib/nodes/paging";
import type { FormerShapes, Part } from "./former-shapes";

const PAGE_FIELDS = pageFields({ default: 1000, maximum: 100_000 });

/** One flat input, gathered from an operation's parameters and body. */
export class ToolInput {
  readonly properties: Record<string, JsonSchema> = {};
  readonly required = new Set<string>();

  constructor(
    private readonly isPaged: boolean,
    private readonly formers: FormerShapes,
  ) {}

  /** Adds an object's fields. One whose name is taken gets `prefix`, as in `bodyName`. */
  add(schema: unknown, prefix: Part | "request", dialect: Dialect): Shape {
    const former = this.formers[prefix === "request" ? "body" : prefix];
    const elsewhere = Object.values(this.formers).filter((shape) => shape !== former);
    // Also those that are gone, whose rules would otherwise pass to an unrelated field.
    const spokenFor = elsewhere.flatMap(namesIn);
    const taken = new Set([...PIPELINE_FIELDS, ...spokenFor, ...Object.keys(this.properties)]);
    const convert = (...more: string[]): Portable => {
      const reserved = [...taken, ...more];
      return toPortable(schema, { ...dialect, hasBigIntegers: true, reserved, prefix, former });
    };
    let portable = convert();
    if (this.isPaged && portable.shape.fields?.cursor) {
      const isShared = prefix === "query" && shareCursor(portable);
      if (!isShared) portable = convert("cursor");
    }
    Object.assign(this.properties, portable.input.properties);
    for (const field of portable.input.required ?? []) this.required.add(field);
    return portable.shape;
  }

  /** A list's `limit` and `cursor` are the API's own where it has them. */
  get schema(): JsonSchema {
    const { properties } = this;
    const { limit = PAGE_FIELDS.limit, cursor = PAGE_FIELDS.cursor } = properties;
    return {
      type: "object",
      properties: { ...properties, ...(this.isPaged && { limit, cursor }) },
      ...(this.required.size > 0 && { required: [...this.required] }),
    };
  }
}

function namesIn({ fields = {}, clear, others }: Shape = {}): string[] {
  return [...Object.keys(fields), clear, others].filter((name) => name !== undefined);
}

/** Makes the API's `cursor` take a `nextCursor` too, if it has one that is a single value. */
function shareCursor({ input: { properties }, shape: { fields } }: Portable): boolean {
  if (!properties?.cursor || !fields?.cursor) return false;
  const { type, description } = properties.cursor;
  if (type === "object" || type === "array") return false;
  const { cursor } = PAGE_FIELDS;
  properties.cursor = { ...cursor, description: `${description} Or give the last nextCursor.` };
  fields.cursor = { name: fields.cursor.name };
  return true;
}
