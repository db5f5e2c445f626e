import type { OutboundResponse } from "@/lib/nodes";

const CHARSET = /charset\s*=\s*"?([\w-]+)/i;
const TEXT_TYPES = /^text\/|json|xml|javascript|yaml|urlencoded/i;

/** The body as text, or undefined if it is something else, such as an image. */
export function readBody({ headers, body }: OutboundResponse): string | undefined {
  const type = String(headers["content-type"] ?? "");
  const isEncoded = (headers["content-encoding"] ?? "identity") !== "identity";
  if (isEncoded && body.length > 0) return undefined;
  try {
    // What calls itself text may have a stray byte. Anything else must prove that it is text.
    const fatal = !TEXT_TYPES.test(type) || type.includes("officedocument");
    return new TextDecoder(CHARSET.exec(type)?.[1], { fatal }).decode(body);
  } catch {
    return undefined;
  }
}
