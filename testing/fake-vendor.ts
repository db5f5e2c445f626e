import type { IncomingHttpHeaders } from "node:http";
import { text as readText } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback";

export interface SeenRequest {
  method: string;
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  text: string;
  /** The body, if it was sent as JSON. */
  json: Record<string, unknown>;
  /** Whether the sender closed the connection before it was answered. */
  abandoned: boolean;
}

export type FakeReply =
  | { status?: number; headers?: Record<string, string>; json?: unknown; body?: string | Buffer }
  | "hang"
  | "reset";

type Responder = (request: SeenRequest) => FakeReply | Promise<FakeReply>;

export interface FakeVendor {
  url: string;
  port: number;
  requests: SeenRequest[];
  /** Forgets the requests so far. The next ones get these replies in turn, and the last repeats. */
  answer(...replies: (FakeReply | Responder)[]): void;
}

/** A vendor on loopback that records what it is sent. */
export async function startFakeVendor(host?: string): Promise<FakeVendor> {
  const requests: SeenRequest[] = [];
  let replies: (FakeReply | Responder)[] = [];

  const address = await serveOnLoopback(async (request, response) => {
    const url = new URL(request.url ?? "/", "http://vendor");
    const text = await readText(request).catch(() => "");
    const seen: SeenRequest = {
      method: request.method ?? "",
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: request.headers,
      text,
      json: text && request.headers["content-type"]?.includes("json") ? JSON.parse(text) : {},
      abandoned: false,
    };
    requests.push(seen);
    response.on("close", () => {
      seen.abandoned = !response.writableEnded;
    });

    const next = (replies.length > 1 ? replies.shift() : replies[0]) ?? { status: 501 };
    const reply = typeof next === "function" ? await next(seen) : next;
    if (reply === "hang") return;
    if (reply === "reset") return void response.destroy();
    const type = reply.json === undefined ? {} : { "content-type": "application/json" };
    response.writeHead(reply.status ?? 200, { ...type, ...reply.headers });
    response.end(reply.body ?? JSON.stringify(reply.json));
  }, host);

  return {
    ...address,
    requests,
    answer(...given) {
      requests.length = 0;
      replies = given;
    },
  };
}
