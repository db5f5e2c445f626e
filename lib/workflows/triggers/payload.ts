import { MIMEType } from "node:util";
import { invalidArguments } from "@/lib/infra/errors";
import { quoteLongNumbers } from "@/lib/infra/exact-json";
import { type JsonObject, parseJson } from "@/lib/infra/json";
import { decodeBytes } from "@/lib/nodes/decode-bytes";

const FORM = "application/x-www-form-urlencoded";

/** A body's JSON, its form fields, or else `{ text }`. */
export async function readPayload(body: Uint8Array, contentType: string | null): Promise<unknown> {
  if (body.length === 0) return {};
  const type = mediaTypeOf(contentType);
  if (type.essence === "multipart/form-data") return fieldsOf(await readParts(body, type));

  const text = decode(body, type.params.get("charset") ?? "utf-8");
  // curl and fetch label JSON as a form and as text, unless they are told otherwise.
  const looksLikeJson = /^\s*(?:\{\s*["}]|\[\s*[{\]])/.test(text);
  if (/(?:^|\+)json$/.test(type.subtype) || (looksLikeJson && type.essence === FORM)) {
    return readJson(text);
  }
  if (type.essence === FORM) return fieldsOf(new URLSearchParams(text));
  try {
    return looksLikeJson ? readJson(text) : { text };
  } catch {
    return { text };
  }
}

function mediaTypeOf(contentType: string | null): MIMEType {
  try {
    return new MIMEType(contentType || "text/plain");
  } catch {
    throw invalidArguments("The Content-Type header cannot be read.");
  }
}

function decode(body: Uint8Array, charset: string): string {
  try {
    return decodeBytes(body, charset, true);
  } catch {
    throw invalidArguments("The body is not text in UTF-8, or in the charset that it names.");
  }
}

/** A whole number too long for JavaScript is usually an id, so it is kept exactly, as text. */
function readJson(text: string): unknown {
  const value = parseJson(text, "The body");
  const quoted = quoteLongNumbers(text);
  return quoted === text ? value : parseJson(quoted, "The body");
}

function readParts(body: Uint8Array, type: MIMEType): Promise<FormData> {
  const headers = { "content-type": type.toString() };
  return new Response(body as Uint8Array<ArrayBuffer>, { headers }).formData().catch(() => {
    throw invalidArguments("The body is not a valid multipart form.");
  });
}

/** A name that is repeated gives a list. */
function fieldsOf(form: Iterable<[string, string | File]>): JsonObject {
  const fields = new Map<string, string[]>();
  for (const [name, value] of form) {
    if (typeof value !== "string") {
      throw invalidArguments("A webhook takes no files. Send a link to the file.");
    }
    const values = fields.get(name) ?? [];
    values.push(value);
    fields.set(name, values);
  }
  return Object.fromEntries(
    [...fields].map(([name, values]) => [name, values.length === 1 ? values[0] : values]),
  );
}
