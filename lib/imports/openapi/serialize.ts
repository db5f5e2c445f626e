import { invalidArguments } from "@/lib/infra/errors";
import { writeJson } from "@/lib/infra/exact-json";
import { isJsonObject } from "@/lib/infra/json";
import type { Place, Serialization } from "./binding";

export const PLACEHOLDER = /\{([^{}]+)\}/g;

const DELIMITERS = new Map([
  ["spaceDelimited", " "],
  ["tabDelimited", "\t"],
  ["pipeDelimited", "|"],
]);

type Escape = (text: string) => string;

export function usualStyle(place: Place): Serialization {
  const isForm = place === "query" || place === "cookie";
  return { style: isForm ? "form" : "simple", explode: isForm };
}

export function percentEncode(text: string): string {
  if (/\p{Surrogate}/u.test(text))
    throw invalidArguments("A value holds half of a Unicode character.");
  return encodeURIComponent(text);
}

/** The names and values that a query, a cookie or a form carries for one field. */
export function toPairs(
  name: string,
  value: unknown,
  { style, explode }: Serialization,
  encode: Escape,
): [string, string][] {
  if (style === "json") return [[encode(name), encode(writeJson(value))]];
  if (style === "deepObject") return deepPairs(name, value, encode);
  if (explode && Array.isArray(value)) {
    return value.map((item) => [encode(name), encode(textOf(item))]);
  }
  if (explode && isJsonObject(value)) {
    return Object.entries(value).flatMap(([key, inner]) =>
      [inner].flat().map((item): [string, string] => [encode(key), encode(textOf(item))]),
    );
  }
  const pieces = piecesOf(value, false, encode);
  return pieces.length > 0 ? [[encode(name), pieces.join(delimiterOf(style, encode))]] : [];
}

/** What a path or a header carries for one parameter. */
export function toText(
  name: string,
  value: unknown,
  { style, explode }: Serialization,
  encode: Escape,
): string {
  if (style === "json") return encode(writeJson(value));
  if (style === "matrix") {
    const pairs = toPairs(name, value, { style: "form", explode }, encode);
    return pairs.map(([key, text]) => (text === "" ? `;${key}` : `;${key}=${text}`)).join("");
  }
  const pieces = piecesOf(value, explode, encode);
  if (style === "label") return `.${pieces.join(explode ? "." : ",")}`;
  return pieces.join(delimiterOf(style, encode));
}

function piecesOf(value: unknown, explode: boolean, encode: Escape): string[] {
  if (!isJsonObject(value)) return [value].flat().map((item) => encode(textOf(item)));
  return Object.entries(value).flatMap(([key, item]) => {
    const pair = [encode(key), encode(textOf(item))];
    return explode ? pair.join("=") : pair;
  });
}

/** OpenAPI defines one level. Further ones are written as Rails, PHP and Stripe read them. */
function deepPairs(name: string, value: unknown, encode: Escape): [string, string][] {
  if (typeof value !== "object" || value === null) return [[encode(name), encode(textOf(value))]];
  return Object.entries(value).flatMap(([key, item]) => {
    const isPlainItem = Array.isArray(value) && typeof item !== "object";
    return deepPairs(`${name}[${isPlainItem ? "" : key}]`, item, encode);
  });
}

function delimiterOf(style: string, encode: Escape): string {
  const delimiter = DELIMITERS.get(style);
  return delimiter ? encode(delimiter) : ",";
}

function textOf(value: unknown): string {
  if (value === null) return "";
  return typeof value === "object" ? writeJson(value) : String(value);
}
