import type { OutboundResponse } from "@/lib/infra/outbound/network";
import { decodeBytes } from "@/lib/nodes/decode-bytes";

const TEXT_TYPES =
  /^text\/|[/+-](json|jsonl|ndjson|xml|javascript|yaml|graphql|urlencoded)\s*(;|$)/i;
const CHARSET = /charset\s*=\s*["']?([\w-]+)/i;
/** Markup that can be read as ASCII is not UTF-16, whatever it says. */
const CHARSET_IN_MARKUP =
  /<(?:meta\s[^>]*charset|\?xml\s[^>]*encoding)\s*=\s*["']?(?!utf-16)([\w-]+)/i;
const BYTE_ORDER_MARKS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" };

export function isText(mediaType: string): boolean {
  return TEXT_TYPES.test(mediaType.trim());
}

/** The body as text, not yet scrubbed. Undefined if it is something else, such as an image. */
export function replyText(
  { headers, body }: OutboundResponse,
  scrub: (text: string) => string,
): string | undefined {
  const isCompressed = !/^(identity)?$/i.test(String(headers["content-encoding"] ?? ""));
  if (isCompressed && body.length > 0) return undefined;

  const type = String(headers["content-type"] ?? "");
  let encoding = knownEncoding(declaredCharset(type, body));
  if (encoding !== "utf-8") {
    // A secret that is echoed under the wrong charset would be disguised, and so not scrubbed.
    const asSent = body.toString();
    if (scrub(asSent) !== asSent) encoding = "utf-8";
  }
  // What calls itself text may have a stray byte. Anything else must prove that it is text.
  return isText(type) ? decodeBytes(body, encoding) : decodeStrictly(body, encoding);
}

/** In the order that browsers use: a byte order mark, the header, then the document's own word. */
function declaredCharset(type: string, body: Buffer): string | undefined {
  const start = body.toString("hex", 0, 3);
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark));
  const markup = /html|xml/i.test(type) ? body.toString("latin1", 0, 1024) : "";
  return marked?.[1] ?? (CHARSET.exec(type) ?? CHARSET_IN_MARKUP.exec(markup))?.[1];
}

function knownEncoding(charset: string | undefined): string {
  try {
    return new TextDecoder(charset).encoding;
  } catch {
    return "utf-8";
  }
}

function decodeStrictly(body: Buffer, encoding: string): string | undefined {
  try {
    const text = decodeBytes(body, encoding, true);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
