import type { Readable } from "node:stream";
import type { PatchbayError } from "@/lib/infra/errors";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import { MAX_RESPONSE_BYTES, responseTooLarge } from "@/lib/infra/outbound/receive-response";
import { toResponse } from "@/lib/infra/outbound/to-response";
import { type CallContext, WriteLedger } from "@/lib/nodes/call-context";
import type { VendorFailure } from "@/lib/nodes/http/failure";
import { sendRequest } from "@/lib/nodes/http/send-request";
import { exactReply } from "./exact-reply";

/** The client must see these itself: they tell of an older protocol or of an ended session. */
const PROTOCOL_STATUSES = [400, 404, 405, 406, 415, 422];

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** What a request to a server needs of its call. */
export type Line = Pick<
  CallContext,
  "credential" | "deadline" | "network" | "refreshCredential" | "scrub" | "signal" | "vendor"
> & {
  /** Set if the message can change something. */
  writes?: WriteLedger;
  /** Set if the reply is a tool's result, whose numbers may be ids. */
  isResult?: boolean;
};

/** A 200 only opens the stream on which the outcome comes later, so it settles nothing. */
class UntilAnswered extends WriteLedger {
  constructor(private readonly ledger: WriteLedger) {
    super();
  }

  override sent(): void {
    this.ledger.sent();
  }

  override refused(): void {
    this.ledger.refused();
  }
}

/** The `fetch` of the official client: a call's own guarded, signed and counted request. */
export function callFetch(line: Line, onOverflow: (error: PatchbayError) => void): Fetch {
  return async (url, { method = "GET", headers: given, body, signal } = {}) => {
    const headers = Object.fromEntries(new Headers(given));
    // The stream for a server's own notices would hold a connection, and nobody would read it.
    if (method === "GET" && !headers["last-event-id"]) return new Response(null, { status: 405 });

    const context: CallContext = {
      // Sending reads nothing else of a call.
      ...(line as CallContext),
      signal: signal ? AbortSignal.any([signal, line.signal]) : line.signal,
      readOnly: !line.writes,
      writes: new UntilAnswered(line.writes ?? new WriteLedger()),
    };
    const reply = await sendRequest(context, {
      method,
      url: new URL(url),
      headers,
      body: body as string | undefined,
      addressedBy: "user",
      streamsReply: true,
      read: (response) => read(response, line),
    });
    if (reply.status >= 400 && method === "POST") line.writes?.refused();
    const content = reply.stream && capped(reply.stream, onOverflow);
    return toResponse(reply, line.isResult ? content?.pipeThrough(exactReply()) : content);
  };
}

function read(
  response: OutboundResponse,
  { credential }: Line,
): { value: OutboundResponse } | { failure: VendorFailure } {
  const { status, headers, body } = response;
  if (status < 300 || PROTOCOL_STATUSES.includes(status)) return { value: response };
  if (status < 400) {
    const message = `a redirect to ${headers.location}, which was not followed`;
    // "See Other" is how a server says that a POST was carried out.
    return { failure: { message, uncertain: status === 303 } };
  }
  if (status === 401 && !credential) {
    return { failure: { message: "it wants a sign-in, and was added without one" } };
  }
  return { failure: { message: body.toString() || String(headers["www-authenticate"] ?? "") } };
}

function capped(stream: Readable, onOverflow: (error: PatchbayError) => void): ReadableStream {
  const chunks = stream[Symbol.asyncIterator]();
  let size = 0;
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) return controller.close();
      size += value.length;
      if (size <= MAX_RESPONSE_BYTES) return controller.enqueue(value);
      onOverflow(responseTooLarge());
      stream.destroy();
    },
    cancel: () => void stream.destroy(),
  });
}
