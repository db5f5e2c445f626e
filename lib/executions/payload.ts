import type { CutPayload } from "./cut-payload";

const MAX_PAYLOAD_BYTES = 64 * 1024;
// Quoting the preview can double its size, and the marked payload should fit the limit too.
const PREVIEW_BYTES = MAX_PAYLOAD_BYTES / 2 - 64;

/** Arguments or output as history stores them. A large one is replaced by its marked beginning. */
export function storedPayload(json: string): string {
  const bytes = Buffer.byteLength(json);
  if (bytes <= MAX_PAYLOAD_BYTES) return json;

  const beginning = Buffer.from(json.slice(0, PREVIEW_BYTES)).subarray(0, PREVIEW_BYTES);
  // As a stream, the decoder holds back a character that the cut has split.
  const preview = new TextDecoder().decode(beginning, { stream: true });
  return JSON.stringify({ truncated: true, bytes, preview } satisfies CutPayload);
}
