import { type Handler, MAX_BODY_BYTES } from "./exchange";
import { REQUEST_ID_HEADER, requestIdFrom } from "./request-id";

/** Serves a handler to a Next route. */
export async function answerWebRequest(handler: Handler, request: Request): Promise<Response> {
  const url = new URL(request.url);
  const id = requestIdFrom(request.headers.get(REQUEST_ID_HEADER));
  const { status, headers, body } = await handler({
    id,
    method: request.method,
    path: url.pathname,
    query: url.search.slice(1),
    header: (name) => request.headers.get(name),
    signal: request.signal,
    readBody: () => readCapped(request),
    streamBody: () => chunksOf(request),
  });
  return new Response(body, { status, headers: { ...headers, [REQUEST_ID_HEADER]: id } });
}

async function readCapped(request: Request): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(request)) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** The rest is never cancelled, which would close the connection before it is answered. */
async function* chunksOf(request: Request): AsyncGenerator<Uint8Array> {
  yield* request.body?.values({ preventCancel: true }) ?? [];
}
