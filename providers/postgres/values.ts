import pg from "pg";

type Decoder = (text: string) => unknown;

/** Shallow enough for recursive code to walk, with room for the reply around it. */
const MAX_JSON_DEPTH = 32;
const JSON_TOKEN = /\\.|["[\]{}]|\d[\d.e+-]*/gi;
const TIMESTAMP_WITH_OFFSET = /^(\d{4}-\d\d-\d\d) ([\d:]{8})(\.\d+)?([+-])([\d:]+)$/;
const TEXT_ARRAY: number = 1009;

const asText: Decoder = (text) => text;
const splitArray: Decoder = pg.types.getTypeParser(TEXT_ARRAY);

/** A type's OID, the OID of its array type, and how to read it. They are fixed in pg_type. */
const TYPES: Record<string, [number, number, Decoder]> = {
  boolean: [16, 1000, (text) => text === "t"],
  smallint: [21, 1005, Number],
  integer: [23, 1007, Number],
  oid: [26, 1028, Number],
  real: [700, 1021, decodeFloat],
  double: [701, 1022, decodeFloat],
  json: [114, 199, decodeJson],
  jsonb: [3802, 3807, decodeJson],
  timestamptz: [1184, 1185, decodeInstant],
  bigint: [20, 1016, asText],
  numeric: [1700, 1231, asText],
  money: [790, 791, asText],
  bytea: [17, 1001, asText],
  text: [25, TEXT_ARRAY, asText],
  varchar: [1043, 1015, asText],
  char: [1042, 1014, asText],
  name: [19, 1003, asText],
  uuid: [2950, 2951, asText],
  inet: [869, 1041, asText],
  cidr: [650, 651, asText],
  date: [1082, 1182, asText],
  time: [1083, 1183, asText],
  timetz: [1266, 1270, asText],
  timestamp: [1114, 1115, asText],
  interval: [1186, 1187, asText],
};

const DECODERS = new Map(
  Object.values(TYPES).flatMap(([oid, arrayOid, decode]): [number, Decoder][] => [
    [oid, decode],
    [arrayOid, arrayOf(decode)],
  ]),
);

/** A value is typed only where JSON holds it exactly. Otherwise it stays PostgreSQL's own text. */
export function decoderFor(oid: number): Decoder {
  return DECODERS.get(oid) ?? asText;
}

function arrayOf(decode: Decoder): Decoder {
  const decodeAll = (item: unknown): unknown => {
    if (Array.isArray(item)) return item.map(decodeAll);
    return typeof item === "string" ? decode(item) : item;
  };
  // An array that does not start at index 1 begins with its bounds, which a list would lose.
  return (text) => (text.startsWith("{") ? decodeAll(splitArray(text)) : text);
}

function decodeFloat(text: string): number | string {
  const number = Number(text);
  return Number.isFinite(number) && !Object.is(number, -0) ? number : text;
}

/** In UTC, with its microseconds. Infinity and years BC or past 9999 stay as they are. */
function decodeInstant(text: string): string {
  const [, date, time, fraction = "", sign, offset] = TIMESTAMP_WITH_OFFSET.exec(text) ?? [];
  if (!offset) return text;
  const [hours = 0, minutes = 0, seconds = 0] = offset.split(":").map(Number);
  const offsetMs = (sign === "-" ? -1000 : 1000) * (hours * 3600 + minutes * 60 + seconds);
  const instant = new Date(Date.parse(`${date}T${time}Z`) - offsetMs);
  return instant.toISOString().replace(".000", fraction);
}

function decodeJson(text: string): unknown {
  let depth = 0;
  let inString = false;
  for (const [token] of text.matchAll(JSON_TOKEN)) {
    if (token === '"') inString = !inString;
    else if (inString) continue;
    else if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (!survivesParsing(token)) return text;
    if (depth > MAX_JSON_DEPTH) return text;
  }
  return JSON.parse(text);
}

/** Whether a double is written out with the same digits. Zeros at either end do not count. */
function survivesParsing(numeral: string): boolean {
  const digitsOf = (text: string): string | undefined =>
    /[1-9](?:\d*[1-9])?/.exec(text.replace(/\.|e.*/gi, ""))?.[0];
  const number = Number(numeral);
  return Number.isFinite(number) && digitsOf(String(number)) === digitsOf(numeral);
}
