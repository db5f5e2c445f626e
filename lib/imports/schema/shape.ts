import { invalidArguments } from "@/lib/infra/errors";
import { isJsonObject, type JsonObject, tryParseJson } from "@/lib/infra/json";
import { allows, type Kind, kindOf } from "./outline";

/** For a client that can send only text. It cannot mark text, which a policy may have a rule on. */
const MARKED_AS_JSON = /^json:\s*(-?\d[\d.eE+-]*|true|false|null)$/;

/** How a portable value becomes the source's again, as plain data. An empty one changes nothing. */
export interface Shape {
  /** By portable name. */
  fields?: Record<string, FieldShape>;
  /** The field that lists those to send as null. */
  clear?: string;
  /** The field that holds properties which the source does not name. */
  others?: string;
  /** Of a list's items, or a dictionary's values. */
  each?: Shape;
  /** It is published as text, but may be any of these. Any text passes if "string" is one. */
  mixed?: Kind[];
  /** Digits stand for a whole number of any size. */
  is?: "digits" | "file";
}

export interface FieldShape extends Shape {
  /** The source's name, where it differs. */
  name?: string;
  /** The source wants it, if only as null. */
  nullIfAbsent?: boolean;
}

/** Stands where a file field was, until the file is opened. */
export class FileSource {
  constructor(readonly source: string) {}
}

/** From the source's name for each field to the portable one. */
export function fieldsBySource({ fields = {} }: Shape): Map<string, string> {
  return new Map(Object.entries(fields).map(([field, { name = field }]) => [name, field]));
}

/** Turns parsed arguments into what the source expects. Fields of other shapes are passed over. */
export function restoreArguments(shape: Shape, input: JsonObject): JsonObject {
  const { fields = {}, clear, others } = shape;
  const cleared = (clear && (input[clear] as string[] | undefined)) || [];
  const entries: [string, unknown][] = [];
  for (const [field, inner] of Object.entries(fields)) {
    const { name = field, nullIfAbsent } = inner;
    const isGiven = input[field] !== undefined;
    if (isGiven && cleared.includes(field)) {
      throw invalidArguments(`"${field}" is both given and listed in "${clear}". Choose one.`);
    }
    if (isGiven) entries.push([name, restore(inner, input[field])]);
    else if (nullIfAbsent || cleared.includes(field)) entries.push([name, null]);
  }

  const further = Object.entries((others && input[others]) || {});
  if (further.length > 0) refuseNamed(fields, further, others);
  for (const [name, value] of further) entries.push([name, restore(shape.each, value)]);
  return Object.fromEntries(entries);
}

/** A policy's rule on a field must not be dodged. Some servers read names in any letter case. */
function refuseNamed(
  fields: Record<string, FieldShape>,
  further: [string, unknown][],
  others: string | undefined,
): void {
  const fold = (name: string): string => name.toUpperCase().toLowerCase();
  const given = new Set(further.map(([name]) => fold(name)));
  for (const [field, { name = field }] of Object.entries(fields)) {
    if (given.has(fold(name)))
      throw invalidArguments(`Give "${field}" itself, not in "${others}".`);
  }
}

function restore(shape: Shape | undefined, value: unknown): unknown {
  if (!shape) return exact(value);
  if (value === null) return value;
  if (shape.is === "file") return new FileSource(String(value));
  if (shape.is === "digits") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : BigInt(String(value));
  }
  if (shape.mixed) return typeof value === "string" ? readMixed(shape.mixed, value) : exact(value);
  if (Array.isArray(value)) return value.map((item) => restore(shape.each, item));
  if (!isJsonObject(value)) return value;
  if (shape.fields) return restoreArguments(shape, value);
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, restore(shape.each, item)]),
  );
}

/** Where any text is allowed, "007" and "true" stay text unless they are marked as JSON. */
function readMixed(kinds: Kind[], text: string): unknown {
  const marked = MARKED_AS_JSON.exec(text)?.[1];
  if (!marked && kinds.includes("string") && !/^\s*[[{]/.test(text)) return unquoted(kinds, text);
  const value = tryParseJson(marked ?? text);
  const kind = kindOf(value);
  return value === undefined || (kind && !allows({ kinds }, kind)) ? text : exact(value);
}

/** Text that would be read as something else stays text if it is given as a JSON string. */
function unquoted(kinds: Kind[], text: string): string {
  const inner = /^"([[{]|json:)/.test(text) && tryParseJson(text);
  const wouldBeRead = typeof inner === "string" && readMixed(kinds, inner) !== inner;
  return wouldBeRead ? inner : text;
}

/** Such a number was rounded when the arguments were parsed. */
function exact(value: unknown): unknown {
  if (isExact(value)) return value;
  throw invalidArguments("A number in the arguments is too large to be exact. Put it in quotes.");
}

function isExact(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return true;
  return Object.values(value).every(isExact);
}
