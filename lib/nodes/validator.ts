import { Ajv2020, type ErrorObject, type ValidateFunction } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { isJsonObject } from "@/lib/infra/json";
import { NOT_BLANK, VISIBLE_ASCII } from "./fields";
import type { JsonSchema } from "./json-schema";

const DATE_TIME = addFormats.get("date-time") as { validate(text: string): boolean };

const validators = new WeakMap<JsonSchema, ValidateFunction>();

/**
 * At most one problem for each field: a list of every fault could be far larger than the input.
 * A schema that does not compile throws, so nothing runs unvalidated.
 */
export function findProblems(schema: JsonSchema, value: unknown): string[] {
  const first = firstProblem(schema, value, []);
  if (!first) return [];
  if (!isJsonObject(value)) return [first];

  const byField = Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    if (value[name] !== undefined) return firstProblem(field, value[name], [name]) ?? [];
    return schema.required?.includes(name) ? missing([name]) : [];
  });
  return byField.length > 0 ? byField : [first];
}

function firstProblem(schema: JsonSchema, value: unknown, parents: string[]): string | undefined {
  let validate = validators.get(schema);
  if (!validate) {
    validate = compile(schema);
    validators.set(schema, validate);
  }
  if (validate(value)) return undefined;

  const [error] = validate.errors as [ErrorObject];
  // Ajv would keep the rejected value, which may be a secret, until the next call.
  validate.errors = null;
  return describe(error, [...parents, ...readPointer(error.instancePath)]);
}

/** With an Ajv of its own: one keeps all that it has compiled, and workflows' schemas come and go. */
function compile(schema: JsonSchema): ValidateFunction {
  // Compiling the meta-schema would double the first call's time. The catalogue's tests check
  // every schema against it instead.
  const ajv = new Ajv2020({ strict: true, verbose: true, validateSchema: false, meta: false });
  addFormats(ajv).addFormat("date-time", isDateTime);
  return ajv.compile(schema);
}

/** RFC 3339 as Ajv reads it has forms that `Date` does not, such as an offset of hours alone. */
function isDateTime(text: string): boolean {
  return DATE_TIME.validate(text) && !Number.isNaN(Date.parse(text));
}

function readPointer(pointer: string): string[] {
  const names = pointer.split("/").slice(1);
  return names.map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function missing(path: string[]): string {
  return `${nameField(path)} is required.`;
}

/** Names the field and the rule, and never repeats the value. */
function describe({ keyword, params, message, parentSchema }: ErrorObject, path: string[]): string {
  if (keyword === "required") return missing([...path, params.missingProperty]);

  const field = nameField(path);
  if (keyword === "enum") return `${field} must be one of: ${params.allowedValues.join(", ")}.`;
  if (params.format === "date-time") {
    return `${field} must be a date-time such as 2027-03-01T09:30:00Z or 2027-03-01T10:30:00+01:00.`;
  }
  if (params.pattern === NOT_BLANK) return `${field} must be one line, and not blank.`;
  if (params.pattern === VISIBLE_ASCII) {
    return `${field} is blank, or holds a space or a character outside ASCII, such as "…". Copy it again.`;
  }
  if (keyword === "pattern" && parentSchema?.description) {
    return `${field} is not in the expected form. ${parentSchema.description}`;
  }
  return `${field} ${message}.`;
}

export function nameField(path: string[]): string {
  return path.length > 0 ? `"${path.join(".").slice(0, 100)}"` : "The input";
}
