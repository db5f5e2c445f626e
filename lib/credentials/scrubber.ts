import { mapStrings } from "@/lib/infra/json";
import { percentEncode } from "@/lib/infra/percent-encode";

export const REDACTED = "[redacted]";

export const SECRET_NAME =
  "(?:pass(?:word|wd)?|pwd|secret|token|api[-_]?key|auth(?:orization)?|cookie)";
const ENDS_WITH_SECRET_NAME = new RegExp(`${SECRET_NAME}$`, "i");

/** Whether a property, header or query parameter of this name would hold a secret. */
export function namesSecret(name: string): boolean {
  return ENDS_WITH_SECRET_NAME.test(name);
}

/** Removes one credential's secrets from whatever leaves a call. */
export class Scrubber {
  /** Removed wherever they appear. */
  private readonly forms: string[];
  /** Could be ordinary words or numbers, so they are removed only where they stand as a secret. */
  private readonly words: string[];

  /** `names` are the credential's other values: a password is often also the database's name. */
  constructor(
    private readonly secrets: string[],
    names: string[] = [],
  ) {
    this.words = secrets.filter((secret) => secret !== "" && couldBeOrdinary(secret, names));
    const forms = secrets.flatMap(encodedForms).filter((form) => !couldBeOrdinary(form, names));
    // Longest first, so that a form which holds another is removed whole.
    this.forms = [...new Set(forms)].sort((a, b) => b.length - a.length);
  }

  /** One that knows these secrets as well, as after a refresh. */
  with(secrets: string[], names: string[]): Scrubber {
    const earlier = this.secrets.filter((secret) => !secrets.includes(secret));
    return new Scrubber(earlier.concat(secrets), names);
  }

  readonly text = (text: string, property?: string): string => {
    let result = text;
    for (const form of this.forms) {
      if (result.includes(form)) result = result.replaceAll(form, REDACTED);
    }
    for (const word of this.words) {
      if (result === word && property && namesSecret(property)) return REDACTED;
      if (result.includes(word)) result = result.replace(standingAsSecret(word), `$1${REDACTED}`);
    }
    return result;
  };

  /** For bytes that cannot be scrubbed: it is given each chunk, and says when a secret has passed. */
  watch(): (chunk: Uint8Array) => boolean {
    const forms = this.forms.map((form) => Buffer.from(form));
    const overlap = Math.max(0, ...forms.map(({ length }) => length));
    let tail: Buffer = Buffer.alloc(0);
    return ({ buffer, byteOffset, length }) => {
      const chunk = Buffer.from(buffer, byteOffset, length);
      const seam = Buffer.concat([tail, chunk.subarray(0, overlap)]);
      const latest = length < overlap ? seam : chunk;
      tail = latest.subarray(Math.max(0, latest.length - overlap));
      return forms.some((form) => seam.includes(form) || chunk.includes(form));
    };
  }

  value<Value>(value: Value): Value {
    const hasSecrets = this.forms.length > 0 || this.words.length > 0;
    return hasSecrets ? (mapStrings(value, this.text) as Value) : value;
  }
}

export const NO_SECRETS = new Scrubber([]);

function couldBeOrdinary(secret: string, names: string[]): boolean {
  if (secret.length >= 16) return false;
  return secret.length < 6 || /^(?:[A-Z]?[a-z]+|\d{0,9})$/.test(secret) || names.includes(secret);
}

/** After `password=`, `"token": "` or `Bearer`, or as the password in `user:password@host`. */
function standingAsSecret(word: string): RegExp {
  const literal = word.replace(/[^\w]/g, "\\$&");
  const label = `(?:${SECRET_NAME}|bearer)[\\s:="'\\\\]{1,8}`;
  return new RegExp(`(${label}|:(?=${literal}@))${literal}(?!\\w)`, "gi");
}

function encodedForms(secret: string): string[] {
  const forms = [secret, ...base64Forms(secret)];
  // Letters, digits and these three marks are the same in a URL and in JSON.
  return forms.flatMap((form) => (/^[\w.-]*$/.test(form) ? [form] : escapedForms(form)));
}

function escapedForms(text: string): string[] {
  const json = JSON.stringify(text).slice(1, -1);
  const formEncoded = new URLSearchParams({ "": text }).toString().slice(1);
  const wellFormed = Buffer.from(text).toString();
  const component = encodeURIComponent(wellFormed);
  // Outside JavaScript, encoders escape more marks, and differ on spaces and slashes.
  const strict = percentEncode(wellFormed);
  const inUrls = [
    formEncoded,
    component,
    encodeURI(wellFormed),
    strict,
    strict.replaceAll("%20", "+"),
    strict.replaceAll("%2F", "/"),
  ];
  const ascii = json.replace(/[^ -~]/g, unicodeEscape);
  return [
    text,
    json,
    json.replaceAll("/", "\\/"),
    ascii,
    ascii.replaceAll("/", "\\/"),
    json.replace(/[<>&]/g, unicodeEscape),
    ...inUrls,
    ...inUrls.map((form) => form.replace(/%[0-9A-F]{2}/g, (pair) => pair.toLowerCase())),
  ];
}

function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Inside longer base64 text, a secret starts at one of three offsets in a block. Each form keeps
 * the characters that depend on the secret alone.
 */
function base64Forms(secret: string): string[] {
  const padded = Buffer.from(`\0\0${secret}`);
  const forms = [padded.toString("base64", 2).replace(/=+$/, "")];
  for (const offset of [0, 1, 2]) {
    const start = Math.ceil((offset * 4) / 3);
    const end = Math.floor(((padded.length - 2 + offset) * 4) / 3);
    forms.push(padded.toString("base64", 2 - offset).slice(start, end));
    forms.push(padded.toString("base64url", 2 - offset).slice(start, end));
  }
  // A few characters of base64 turn up by chance in any image.
  return forms.filter((form) => form.length >= 8);
}
