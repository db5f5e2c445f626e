import type { Static } from "@/lib/nodes";
import type { Response } from "./client";
import type { httpResponse } from "./fields";

/** The part of a response that a model can take in. `howToGetMore` is told where the part ends. */
export function excerpt(
  { status, headers, text, bytes }: Response,
  { offset = 0, maxLength }: { offset?: number; maxLength: number },
  howToGetMore: (end: number) => string,
): Static<typeof httpResponse> {
  if (text === undefined) {
    const cut = `The body is ${bytes} bytes that are not text, so it is left out.`;
    return { status, headers, body: "", bodyLength: bytes, cut };
  }

  // Never end on the first half of a surrogate pair.
  const body = text.slice(offset, offset + maxLength).replace(/[\uD800-\uDBFF]$/, "");
  const end = offset + body.length;
  const cut = `The body stops at character ${end} of ${text.length}. ${howToGetMore(end)}`;
  return { status, headers, body, bodyLength: text.length, ...(end < text.length && { cut }) };
}
