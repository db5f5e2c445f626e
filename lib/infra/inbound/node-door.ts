import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { type Handler, type Incoming, MAX_BODY_BYTES } from "./exchange";

/** Serves a handler straight from Node's HTTP server. */
export async function answerNodeRequest(
  handler: Handler,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const client = new AbortController();
  response.once("close", () => {
    if (!response.writableEnded) client.abort();
  });

  const [path, query] = splitTarget(request.url);
  const { status, headers, body } = await handler({
    method: request.method ?? "GET",
    path,
    query,
    header: headerReader(request),
    signal: client.signal,
    readBody: () => readCapped(request),
  });

  if (typeof body === "object") {
    response.writeHead(status, headers);
    await pipeline(Readable.fromWeb(body as ReadableStream), response);
  } else {
    const length = status === 204 ? {} : { "content-length": Buffer.byteLength(body ?? "") };
    response.writeHead(status, { ...headers, ...length }).end(body);
  }
}

export function headerReader(request: IncomingMessage): Incoming["header"] {
  return (name) => request.headers[name]?.toString() ?? null;
}

export function splitTarget(target = "/"): [path: string, query: string] {
  const mark = target.indexOf("?");
  return mark < 0 ? [target, ""] : [target.slice(0, mark), target.slice(mark + 1)];
}

/** Past the cap it keeps draining: a client that is cut off mid-upload never sees the answer. */
function readCapped(request: IncomingMessage): Promise<Uint8Array | undefined> {
  return new Promise((resolve, reject) => {
    if (request.destroyed) return reject(request.errored);
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", reject);
  });
}
