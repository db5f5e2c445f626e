import { PatchbayError } from "@/lib/infra/errors";
import { fileField } from "@/lib/nodes/files";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { FieldNames, titleOf, wordsOf } from "./names";
import { allows, BOUNDS, KINDS, type Kind, type Outline } from "./outline";
import type { Outliner } from "./outliner";
import { type FieldShape, fieldsBySource, type Shape } from "./shape";
import { fieldListing, kindListing, listing, remarksOn, shorten } from "./wording";

const MAX_SCHEMAS = 400;
const MAX_ENUM_CHARACTERS = 2000;
const MAX_DESCRIPTION = { own: 400, inner: 160 };
/** A model would read these, and an admin would not see them. Emoji need the two exceptions. */
const HIDDEN = /(?!\u200D|\uFE0F)[\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** What the source's wire format can carry, where that is not plain JSON. */
export interface Dialect {
  /** Binary fields become file fields. */
  hasFiles?: boolean;
  /** 64-bit integers are taken as digits, and may be restored as a `bigint`. */
  hasBigIntegers?: boolean;
  /** A query or a form cannot say null. */
  lacksNull?: boolean;
  /** A parameter may share the schema of a read-only property, such as an id. */
  sendsReadOnly?: boolean;
  /** Null would erase what is stored, so it is sent only where the caller asks for it. */
  isUpdate?: boolean;
}

interface Converted {
  schema: JsonSchema;
  shape?: Shape;
  /** For the description of the nearest field. */
  notes?: string[];
}

/** One attempt at a tool's input. Objects that lie too deep, or inside themselves, stay open. */
export class Conversion {
  private readonly parents: Outline[] = [];
  private count = 0;

  constructor(
    private readonly outliner: Outliner,
    private readonly dialect: Dialect,
    private readonly maxDepth: number,
  ) {}

  /** An object with named fields. Each keeps the name that it has in `former`. */
  record(outline: Outline, former: Shape = {}, names = new FieldNames()): Converted {
    const sources = [...new Set([...outline.properties.keys(), ...outline.required])].filter(
      (name) => outline.properties.get(name) !== false,
    );
    const [clear, others] = [names.keep(former.clear), names.keep(former.others)];
    const fieldOf = names.claimAll(sources, fieldsBySource(former));
    const properties: Record<string, JsonSchema> = {};
    const fields: Record<string, FieldShape> = {};
    const required: string[] = [];
    const clearable: string[] = [];

    this.parents.push(outline);
    for (const name of sources) {
      const inner = this.outliner.outline(outline.properties.get(name));
      if (inner.remarks.readOnly && !this.dialect.sendsReadOnly) continue;
      const field = fieldOf.get(name) as string;
      const converted = this.value(inner, former.fields?.[field]);
      const shape: FieldShape = { ...converted.shape, ...(name !== field && { name }) };
      properties[field] = this.label(name, field, inner, converted);
      fields[field] = shape;

      const takesNull = inner.nullable && !this.dialect.lacksNull;
      if (takesNull && this.dialect.isUpdate) clearable.push(field);
      else if (takesNull && outline.required.has(name)) shape.nullIfAbsent = true;
      else if (outline.required.has(name)) required.push(field);
      else if (takesNull && inner.remarks.default !== null) clearable.push(field);
      if (shape.nullIfAbsent) properties[field].description += " Left out, it is sent as null.";
    }

    const shape: Shape = { fields };
    if (clearable.length > 0) {
      shape.clear = clear ?? names.claim("clear");
      properties[shape.clear] = {
        type: "array",
        title: "Clear",
        description: "The fields to send as null.",
        items: { type: "string", enum: clearable },
      };
    }
    if (outline.others) {
      const { schema, shape: inner } = this.dictionary(outline, former);
      shape.others = others ?? names.claim("otherFields");
      shape.each = inner?.each;
      const description = "Further fields, under the names that the API gives them.";
      properties[shape.others] = { ...schema, title: "Other fields", description };
    }
    this.parents.pop();
    return {
      schema: { type: "object", properties, ...(required.length > 0 && { required }) },
      shape,
    };
  }

  private label(name: string, field: string, outline: Outline, converted: Converted): JsonSchema {
    const title = titleOf(name);
    const room = this.parents.length > 1 ? MAX_DESCRIPTION.inner : MAX_DESCRIPTION.own;
    const isRenamed = wordsOf(name).join("") !== field.toLowerCase();
    const notes = [
      shorten(outline.remarks.description ?? "", room),
      isRenamed && shorten(`Sent as "${name}"`, 100),
      ...(converted.notes ?? []),
      ...remarksOn(outline),
    ];
    const description = notes.filter(Boolean).join(" ") || `${title}.`;
    return { ...converted.schema, title, description };
  }

  private value(outline: Outline, former?: Shape): Converted {
    if (++this.count > MAX_SCHEMAS && this.maxDepth > 0) {
      throw new PatchbayError("too_large", "Its schema has too many parts.");
    }
    if (this.dialect.hasFiles && this.parents.length === 1) {
      const holdsFiles = allows(outline, "array") && this.outliner.outline(outline.items).isBinary;
      if (holdsFiles) return listOf(file(), outline);
      if (outline.isBinary) return file();
    }
    const kinds = outline.kinds?.filter((kind) => kind !== "integer" || !allows(outline, "number"));
    const kind = kinds?.length === 1 ? kinds[0] : undefined;
    const isTooDeep = this.parents.length > this.maxDepth || this.parents.includes(outline);

    switch (kind) {
      case undefined:
        return this.mixed(outline);
      case "string":
        return text(outline);
      case "boolean":
        return { schema: { type: kind } };
      case "array":
        return this.list(outline, isTooDeep, former);
      case "object":
        if (isTooDeep) return { schema: { type: kind }, notes: [fieldListing(outline)] };
        return outline.properties.size > 0
          ? this.record(outline, former)
          : this.dictionary(outline, former);
      default:
        return this.number(kind, outline);
    }
  }

  private list(outline: Outline, isTooDeep: boolean, former?: Shape): Converted {
    const items = this.outliner.outline(outline.items);
    const nests = items.kinds?.includes("array");
    const item = isTooDeep && nests ? this.mixed(items) : this.member(outline, items, former?.each);
    const described = shorten(items.remarks.description ?? "", MAX_DESCRIPTION.inner);
    const notes = [!outline.remarks.description && described, ...(item.notes ?? [])].filter(
      Boolean,
    );
    return {
      ...listOf(item, outline),
      notes: notes.length > 0 ? ["Each item:", ...(notes as string[])] : [],
    };
  }

  private dictionary(outline: Outline, former?: Shape): Converted {
    const values = this.outliner.outline(outline.others);
    if (!values.kinds || outline.required.size > outline.properties.size) {
      return { schema: { type: "object" }, notes: [fieldListing(outline)] };
    }
    const { schema, shape, notes = [] } = this.member(outline, values, former?.each);
    return {
      schema: { type: "object", additionalProperties: schema },
      shape: shape && { each: shape },
      notes: notes.some(Boolean) ? ["Each value:", ...notes] : [],
    };
  }

  /** An item or a dictionary's value. It cannot be left out, so null must pass as it is. */
  private member(parent: Outline, outline: Outline, former?: Shape): Converted {
    this.parents.push(parent);
    const takesNull = outline.nullable && !this.dialect.lacksNull;
    const converted = takesNull ? this.mixed(outline) : this.value(outline, former);
    this.parents.pop();
    return converted;
  }

  private number(type: "integer" | "number", outline: Outline): Converted {
    const notes = [listing("One of", outline.numbers)];
    const isBig =
      type === "integer" &&
      /^u?int64$/.test(outline.remarks.format ?? "") &&
      outline.bounds.maximum === undefined &&
      !outline.numbers;
    if (isBig && this.dialect.hasBigIntegers) {
      const schema: JsonSchema = { type: "string", pattern: "^-?[0-9]{1,20}$" };
      return { schema, shape: { is: "digits" }, notes: ["A whole number."] };
    }
    return { schema: { type, ...boundsOf(outline, "number") }, notes };
  }

  /** Like `scalar`, it is published as text and keeps the type that it was sent with. */
  private mixed(outline: Outline): Converted {
    const { kinds = [...KINDS], words, numbers = [] } = outline;
    const types = new Set(["string", ...kinds, "null"]);
    const keepsText = !words || words.some((word) => /^\s*(-?\d|true|false|null|")/.test(word));
    const inner = outline.properties.size > 0 ? outline : this.outliner.outline(outline.items);
    return {
      schema: { anyOf: [...types].map((type) => ({ type: type as Kind })) },
      shape: { mixed: kinds.filter((kind) => kind !== "string" || keepsText) },
      notes: [
        kindListing(outline),
        listing("Values include", [...(words ?? []), ...numbers]),
        fieldListing(inner),
      ],
    };
  }
}

function file(): Converted {
  const { description = "", pattern } = fileField({ title: "", description: "" }) as JsonSchema;
  return {
    schema: { type: "string", pattern },
    shape: { is: "file" },
    notes: [description.trim()],
  };
}

function listOf({ schema, shape, notes }: Converted, outline: Outline): Converted {
  return {
    schema: { type: "array", items: schema, ...boundsOf(outline, "array") },
    shape: shape && { each: shape },
    notes,
  };
}

function text(outline: Outline): Converted {
  const { words } = outline;
  // The argument parser trims a word, and takes an empty one for none.
  const isListable =
    words?.every((word) => word !== "" && word === word.trim() && !HIDDEN.test(word)) &&
    words.join().length <= MAX_ENUM_CHARACTERS;
  if (isListable) return { schema: { type: "string", enum: words } };
  return {
    schema: { type: "string", ...boundsOf(outline, "string") },
    notes: [listing("One of", words)],
  };
}

function boundsOf({ bounds }: Outline, kind: keyof typeof BOUNDS): Record<string, number> {
  const keywords: readonly string[] = BOUNDS[kind];
  return Object.fromEntries(Object.entries(bounds).filter(([name]) => keywords.includes(name)));
}
