import { setTimeout } from "node:timers/promises";
import { PatchbayError } from "@/lib/infra/errors";
import { parseJson, parseShallowJson, refuseDeepJson } from "@/lib/infra/json";
import { describeSize, MIB } from "@/lib/infra/sizes";

export const MAX_BODY_BYTES = 4 * MIB;

/**
 * What a handler needs of a request. Both doors supply it without building a web `Request`, whose
 * streams cost more than the rest of a tool call.
 */
export interface Incoming {
  /** The client's `X-Request-Id`, or else a new one. The door sends it back. */
  id: string;
  method: string;
  path: string;
  /** The query string, without its question mark. */
  query: string;
  /** The client's, behind whichever proxies are trusted. Next's routes are not told it. */
  address?: string;
  /** Takes the name in lower case. */
  header(name: string): string | null;
  /** Aborts if the client leaves before it is answered. */
  signal: AbortSignal;
  /** Answers undefined, and stops collecting, once the body passes MAX_BODY_BYTES. */
  readBody(): Promise<Uint8Array | undefined>;
  /** In place of `readBody`, for a body of any size. It fails if the client leaves before its end. */
  streamBody(): AsyncIterable<Uint8Array>;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body?: string | ReadableStream<Uint8Array>;
}

export type Handler = (request: Incoming) => Promise<Reply>;

const utf8 = new TextDecoder("utf-8", { fatal: true });

export async function readJsonBody(request: Incoming): Promise<unknown> {
  return parseJson(decode(await readLimitedBody(request)), "The request body");
}

export async function readLargeJsonBody(request: Incoming, maxBytes: number): Promise<unknown> {
  if (Number(request.header("content-length")) > maxBytes) throw bodyTooLarge(maxBytes);
  // Decoded as it comes, so that other requests wait only for the parsing.
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  for await (const chunk of request.streamBody()) {
    size += chunk.length;
    if (size > maxBytes) throw bodyTooLarge(maxBytes);
    text += decode(chunk, decoder);
  }
  text += decode(undefined, decoder);

  // Checking, parsing and using it each hold the thread. A call takes several turns of the event
  // loop, so it needs a pause to end between them.
  const pauseMs = size / MIB;
  refuseDeepJson(text, "The request body");
  await setTimeout(pauseMs);
  const value = parseShallowJson(text, "The request body");
  await setTimeout(pauseMs);
  return value;
}

export async function readLimitedBody(request: Incoming): Promise<Uint8Array> {
  const announced = Number(request.header("content-length"));
  const bytes = announced > MAX_BODY_BYTES ? undefined : await request.readBody();
  if (!bytes) throw bodyTooLarge(MAX_BODY_BYTES);
  return bytes;
}

function bodyTooLarge(limit: number): PatchbayError {
  return new PatchbayError("too_large", `The request body is larger than ${describeSize(limit)}.`);
}

/** Text in another encoding would otherwise be sent on with its accents destroyed. */
function decode(bytes?: Uint8Array, inParts?: TextDecoder): string {
  try {
    return inParts ? inParts.decode(bytes, { stream: bytes !== undefined }) : utf8.decode(bytes);
  } catch {
    throw new PatchbayError("invalid_arguments", "The request body is not UTF-8 text.");
  }
}

export function jsonReply(status: number, value: unknown, headers?: Reply["headers"]): Reply {
  return {
    status,
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(value),
  };
}
