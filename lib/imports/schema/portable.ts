import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { Conversion, type Dialect } from "./conversion";
import { FieldNames } from "./names";
import { Outliner } from "./outliner";
import type { Shape } from "./shape";

/** The pipeline reads these fields of every tool. */
export const PIPELINE_FIELDS = ["credentials"];

/** The levels of objects and lists to describe, each tried until the schema is small enough. */
const DEPTHS = [6, 4, 3, 2, 1];
/** About 6,000 tokens. */
const MAX_CHARACTERS = 24_000;
/** A tool's own fields cannot be left out, so they may take more. */
const MAX_FIELDS = 500;

export interface Portable {
  input: JsonSchema;
  /** Keep it with the tool, for `restoreArguments`. */
  shape: Shape;
}

interface Options extends Dialect {
  /** Names that its own fields must not take. */
  reserved?: readonly string[];
  /** Goes before a name that is reserved. */
  prefix?: string;
  /** From the reading before. Rules and workflows name its fields, so those keep their names. */
  former?: Shape;
}

/**
 * Makes a tool's input of a foreign schema for an object. What cannot be said portably is allowed
 * and left for the source to judge. No foreign pattern, format or default is ever run or applied.
 * Throws a `PatchbayError` that says why a schema cannot be used.
 */
export function toPortable(schema: unknown, options: Options = {}): Portable {
  const { reserved = PIPELINE_FIELDS, prefix, former } = options;
  const convert = (outliner: Outliner, depth: number): Portable => {
    const outline = outliner.outline(schema);
    if (
      new Set([...outline.properties.keys(), ...outline.required]).size + reserved.length >
      MAX_FIELDS
    ) {
      throw invalidArguments(`It has more than ${MAX_FIELDS} fields.`);
    }
    const names = new FieldNames(reserved, prefix);
    const converted = new Conversion(outliner, options, depth).record(outline, former, names);
    return { input: converted.schema, shape: converted.shape ?? {} };
  };

  const shared = new Outliner(schema);
  for (const depth of DEPTHS) {
    try {
      const portable = convert(shared, depth);
      if (JSON.stringify(portable.input).length <= MAX_CHARACTERS) return portable;
    } catch (error) {
      if (!(error instanceof PatchbayError && error.code === "too_large")) throw error;
    }
  }
  return convert(new Outliner(schema), 0);
}
