import { isJsonObject, parseJson } from "./json";

const LONG_NUMBER = /[:,[]\s*-?\d{16}|^\s*-?\d{16}/;
const NUMBER = /-?\d+(\.\d+)?([eE][+-]?\d+)?/y;

/** Like `JSON.stringify`, but a `bigint` is written as the number that it is. */
export function writeJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(writeJson).join(",")}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([name, item]) => `${JSON.stringify(name)}:${writeJson(item)}`,
  );
  return `{${members.join(",")}}`;
}

/** A whole number that JavaScript would round comes back as its digits. Undefined if not JSON. */
export function readJson(text: string): unknown {
  try {
    const value = parseJson(text, "The reply");
    return LONG_NUMBER.test(text) ? parseJson(quoteLongNumbers(text), "The reply") : value;
  } catch {
    return undefined;
  }
}

/** Takes valid JSON, or whole lines of it. */
export function quoteLongNumbers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  let result = "";
  let copied = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json.charAt(index);
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && "-0123456789".includes(character)) {
      NUMBER.lastIndex = index;
      const [number = character, fraction, exponent] = NUMBER.exec(json) ?? [];
      if (!fraction && !exponent && !Number.isSafeInteger(Number(number))) {
        result += `${json.slice(copied, index)}"${number}"`;
        copied = index + number.length;
      }
      index += number.length - 1;
    }
  }
  return result + json.slice(copied);
}
