import { KEYS_IN_TEXT } from "@/lib/access/api-keys";
import { parseReference } from "@/lib/credentials/reference";
import { namesSecret, REDACTED, type Scrubber, SECRET_NAME } from "@/lib/credentials/scrubber";
import { replaceLinkTokens } from "@/lib/files/links";
import { isJsonObject } from "@/lib/infra/json";

/** Each of the patterns below needs one of these, which names and most short values lack. */
const BEFORE_A_SECRET = /[:=]/;
const SECRETS_IN_TEXT = [
  /(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,1024}(?=@)/g,
  new RegExp(`((?:^|[?&])(?:[\\w-]{0,64}${SECRET_NAME}|key|sig|signature)=)[^\\s&#]+`, "gi"),
  new RegExp(`(${SECRET_NAME}"\\s{0,8}:\\s{0,8}")[^"].*?(?=(?<!\\\\)"|$)`, "gis"),
  new RegExp(`(${SECRET_NAME}"\\s{0,8}:\\s{0,8})-?\\d[\\d.]*`, "gi"),
  /(authorization: {0,8}(?:bearer|basic) {1,8})[^\s"']+/gi,
];

/**
 * Arguments as history may keep them. Beside the call's own credential, it removes secrets that
 * callers type in themselves: in a header, a URL, a JSON body, or where a reference belongs.
 */
export function maskArguments(args: unknown, scrubber: Scrubber): unknown {
  const masked = maskValue(args, scrubber);

  if (isJsonObject(masked) && masked.credentials != null) {
    masked.credentials = referencesOnly(masked.credentials);
  }
  return masked;
}

function maskValue(value: unknown, scrubber: Scrubber, name?: string): unknown {
  if (typeof value === "string" || typeof value === "number") {
    if (name && namesSecret(name)) return REDACTED;
    return typeof value === "string" ? maskText(scrubber.text(value)) : value;
  }
  if (Array.isArray(value)) return value.map((item) => maskValue(item, scrubber, name));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      maskText(scrubber.text(key)),
      maskValue(item, scrubber, key),
    ]),
  );
}

export function maskText(text: string): string {
  let masked = maskOwnTokens(text);
  if (!BEFORE_A_SECRET.test(masked)) return masked;
  for (const pattern of SECRETS_IN_TEXT) masked = masked.replace(pattern, `$1${REDACTED}`);
  return masked;
}

/** Patchbay's own keys, and the tokens of its links to files. */
export function maskOwnTokens(text: string): string {
  return replaceLinkTokens(text.replace(KEYS_IN_TEXT, REDACTED), REDACTED);
}

/** PostgreSQL refuses NUL and half a surrogate pair, and would fail a whole commit over one. */
export function storableText(text: string): string {
  return maskText(text).replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}

function referencesOnly(credentials: unknown): unknown {
  if (!isJsonObject(credentials)) return REDACTED;
  return Object.fromEntries(
    Object.entries(credentials).map(([type, value]) => [
      type,
      typeof value === "string" && parseReference(value) ? value : REDACTED,
    ]),
  );
}
