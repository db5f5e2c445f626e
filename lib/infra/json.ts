import { describeError, PatchbayError } from "./errors";

export type JsonObject = Record<string, unknown>;

/** Deeper than any real document, and shallow enough for recursive code to walk. */
export const MAX_JSON_DEPTH = 64;

const BYTE_ORDER_MARK = "\uFEFF";

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses JSON from outside. `subject` names it in the error, as in "The request body". */
export function parseJson(text: string, subject: string): unknown {
  refuseDeepJson(text, subject);
  return parseShallowJson(text, subject);
}

export function refuseDeepJson(text: string, subject: string): void {
  if (nestsDeeperThan(MAX_JSON_DEPTH, text)) {
    throw new PatchbayError(
      "invalid_arguments",
      `${subject} is nested more than ${MAX_JSON_DEPTH} levels deep.`,
    );
  }
}

/** For text that has passed `refuseDeepJson`. */
export function parseShallowJson(text: string, subject: string): unknown {
  try {
    return JSON.parse(text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text);
  } catch (error) {
    // V8 quotes the text around a fault, which may hold a secret. The position alone is safe.
    const position = /at position \d+/.exec(describeError(error))?.[0];
    throw new PatchbayError(
      "invalid_arguments",
      `${subject} is not valid JSON${position ? ` (${position})` : ""}.`,
    );
  }
}

/** Undefined for what `parseJson` refuses. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text, "The text");
  } catch {
    return undefined;
  }
}

/** Scans the text, so that megabytes of brackets are refused before they become arrays. */
function nestsDeeperThan(limit: number, text: string): boolean {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') {
      index = endOfString(text, index);
    } else if (character === "[" || character === "{") {
      if (++depth > limit) return true;
    } else if (character === "]" || character === "}") {
      depth--;
    }
  }
  return false;
}

/** Most of a large document is inside strings, which `indexOf` crosses far faster than a loop. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end > 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Copies a JSON value with every string changed. `change` also learns the property's name. */
export function mapStrings(
  value: unknown,
  change: (text: string, property?: string) => string,
  property?: string,
): unknown {
  if (typeof value === "string") return change(value, property);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, property));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [change(name), mapStrings(item, change, name)]),
  );
}
