import type { OutboundResponse } from "./network";

const BODILESS_STATUSES = [204, 205, 304];

/** A reply as a library's `fetch` gives it. */
export function toResponse(
  { status, headers, body }: OutboundResponse,
  content: BodyInit = new Uint8Array(body),
): Response {
  return new Response(BODILESS_STATUSES.includes(status) ? null : content, {
    status,
    headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
  });
}
