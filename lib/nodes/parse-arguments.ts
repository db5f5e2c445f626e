import type { Static, TObject } from "typebox";
import { describeError, PatchbayError } from "@/lib/infra/errors";
import { isJsonObject, type JsonObject, parseJson } from "@/lib/infra/json";
import { JSON_TYPE } from "./fields";
import { isFreeText, type JsonSchema } from "./json-schema";
import { findProblems, nameField } from "./validator";

const MAX_PROBLEMS_SHOWN = 5;
const DECIMAL = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** Where reading has got to, and what was wrong on the way. */
interface Place {
  path: string[];
  problems: string[];
}

/**
 * Reads arguments as models and people really send them, then validates them. A value is converted
 * only where the schema wants another type and nothing can be lost. The input is not changed.
 */
export function parseArguments<Schema extends TObject>(
  schema: Schema,
  input: unknown,
): Static<Schema>;
export function parseArguments(schema: JsonSchema, input: unknown): JsonObject;
export function parseArguments(schema: JsonSchema, input: unknown): JsonObject {
  const place: Place = { path: [], problems: [] };
  const value = read(schema, input ?? {}, place);
  const problems = place.problems.length > 0 ? place.problems : findProblems(schema, value);
  if (problems.length === 0 && isJsonObject(value)) return value;
  throw refusal(problems);
}

function refusal(problems: string[]): PatchbayError {
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN).join(" ");
  const rest = problems.length > MAX_PROBLEMS_SHOWN ? " There are more problems." : "";
  return new PatchbayError("invalid_arguments", shown + rest);
}

/** Gives up once the message is full, so that a million faults cost no more than six. */
function report({ problems }: Place, problem: string): void {
  problems.push(problem);
  if (problems.length > MAX_PROBLEMS_SHOWN) throw refusal(problems);
}

function readInside(name: string, schema: JsonSchema, value: unknown, place: Place): unknown {
  place.path.push(name);
  const result = read(schema, value, place);
  place.path.pop();
  return result;
}

function read(schema: JsonSchema, value: unknown, place: Place): unknown {
  switch (schema.type) {
    case "string":
      return readString(schema, value, place);
    case "number":
    case "integer":
      return readNumber(value, place);
    case "boolean":
      return readBoolean(value);
    case "array":
      return readArray(schema, unstringify(value, "[", place), place);
    case "object":
      return readObject(schema, unstringify(value, "{", place), place);
    default:
      if (schema.anyOf && isTooLarge(value)) reportLostDigits(place);
      return value;
  }
}

function readString(schema: JsonSchema, value: unknown, place: Place): unknown {
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return String(value);
  if (typeof value === "number") {
    // 1712345678.000100 and 12345678901234567890 have already lost digits in the JSON parser.
    reportLostDigits(place);
  }
  if (typeof value === "object" && value !== null && schema.contentMediaType === JSON_TYPE) {
    return writeJson(value, place);
  }
  if (typeof value !== "string" || isFreeText(schema)) return value;

  const text = value.trim();
  if (!schema.enum || schema.enum.includes(text)) return text;
  return schema.enum.find((option) => option.toLowerCase() === text.toLowerCase()) ?? text;
}

function writeJson(value: object, place: Place): string {
  let isExact = true;
  const text = JSON.stringify(value, (_name, item) => {
    isExact &&= !isTooLarge(item);
    return item;
  });
  if (!isExact) reportLostDigits(place);
  return text;
}

function reportLostDigits(place: Place): void {
  const field = nameField(place.path);
  report(place, `${field} must be sent as text, in quotes: a number may lose digits.`);
}

function isTooLarge(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function readNumber(value: unknown, place: Place): unknown {
  const number = typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : value;
  if (isTooLarge(number)) report(place, `${nameField(place.path)} is too large to be exact.`);
  return number;
}

function readBoolean(value: unknown): unknown {
  const word = typeof value === "string" ? value.trim().toLowerCase() : undefined;
  return word === "true" || word === "false" ? word === "true" : value;
}

function readArray({ items }: JsonSchema, value: unknown, place: Place): unknown {
  if (!Array.isArray(value) || !items) return value;
  return value.map((item, index) => readInside(String(index), items, item, place));
}

function readObject(schema: JsonSchema, value: unknown, place: Place): unknown {
  if (!isJsonObject(value)) return value;
  const { properties, additionalProperties, required = [] } = schema;
  if (!properties) {
    if (typeof additionalProperties !== "object") return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [
        name,
        readInside(name, additionalProperties, item, place),
      ]),
    );
  }

  for (const name of Object.keys(value)) {
    if (Object.hasOwn(properties, name)) continue;
    const known = Object.keys(properties).join(", ") || "none";
    report(place, `${nameField([...place.path, name])} is not a field. The fields are: ${known}.`);
  }

  const result: JsonObject = {};
  for (const [name, field] of Object.entries(properties)) {
    const given = value[name];
    const mayOmit = field.default !== undefined || !required.includes(name);
    const isAbsent = given == null || (mayOmit && isBlank(field, given));
    const chosen = isAbsent ? structuredCopy(field.default) : given;
    if (chosen !== undefined) result[name] = readInside(name, field, chosen, place);
  }
  return result;
}

function unstringify(value: unknown, opener: "[" | "{", place: Place): unknown {
  if (typeof value !== "string" || !value.trimStart().startsWith(opener)) return value;
  try {
    return parseJson(value.trim(), nameField(place.path));
  } catch (error) {
    report(place, describeError(error));
    return value;
  }
}

/** Forms and models fill a field that they have nothing for with "", or with null as text. */
function isBlank(field: JsonSchema, value: unknown): boolean {
  if (typeof value !== "string") return false;
  if (isFreeText(field)) return value === "" && (field.minLength ?? 0) > 0;
  const text = value.trim();
  return text === "" || (text === "null" && field.type !== "string");
}

function structuredCopy(value: unknown): unknown {
  return typeof value === "object" ? structuredClone(value) : value;
}
