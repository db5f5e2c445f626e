import { Ajv2020, type ErrorObject, type ValidateFunction } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { NOT_BLANK } from "./fields";
import type { JsonSchema } from "./json-schema";

// Compiling the meta-schema would double the first call's time. The catalogue's tests check
// every schema against it instead.
const ajv = new Ajv2020({ strict: true, allErrors: true, verbose: true, validateSchema: false });
addFormats(ajv);

const validators = new WeakMap<JsonSchema, ValidateFunction>();

/** Compiles on first use. A schema that does not compile throws: nothing runs unvalidated. */
export function findProblems(schema: JsonSchema, value: unknown): string[] {
  let validate = validators.get(schema);
  if (!validate) {
    validate = ajv.compile(schema);
    validators.set(schema, validate);
  }
  if (validate(value)) return [];

  const problems = validate.errors?.map(describe) ?? [];
  // Ajv would keep the rejected value, which may be a secret, until the next call.
  validate.errors = null;
  return problems;
}

/** Names the field and the rule, and never repeats the value. */
function describe({ instancePath, keyword, params, message, parentSchema }: ErrorObject): string {
  const path = instancePath.split("/").slice(1);
  if (keyword === "required") return `${nameField([...path, params.missingProperty])} is required.`;

  const field = nameField(path);
  if (keyword === "enum") return `${field} must be one of: ${params.allowedValues.join(", ")}.`;
  if (params.pattern === NOT_BLANK) return `${field} must be one line, and not blank.`;
  if (keyword === "pattern" && parentSchema?.description) {
    return `${field} is not in the expected form. ${parentSchema.description}`;
  }
  return `${field} ${message}.`;
}

export function nameField(path: string[]): string {
  return path.length > 0 ? `"${path.join(".").slice(0, 100)}"` : "The input";
}
