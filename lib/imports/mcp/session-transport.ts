import {
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
  type Transport,
  type TransportSendOptions,
} from "@modelcontextprotocol/client";
import { describeError, PatchbayError } from "@/lib/infra/errors";
import { callFetch, type Line } from "./call-fetch";

/** For a message that no call waits for, such as a cancellation. */
const NOTICE_MS = 3000;
/** A stream that ends by itself leaves its connection for the next call. */
const GRACE_MS = 1000;

/**
 * One session's messages, each sent by the official transport on behalf of the call that it belongs
 * to. So a session outlasts its calls, and holds none of their secrets or deadlines.
 */
export class SessionTransport implements Transport {
  readonly hasPerRequestStream = true;
  /** By call id, which a request names as its `relatedRequestId`. */
  readonly lines = new Map<string, Line>();
  sessionId?: string;
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  private protocolVersion?: string;

  constructor(private readonly url: URL) {}

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  setProtocolVersion(version: string): void {
    this.protocolVersion = version;
  }

  async send(message: JSONRPCMessage, options: TransportSendOptions = {}): Promise<void> {
    // A handshake names no call, and any of them can speak for the session.
    const line = this.lines.get(String(options.relatedRequestId)) ?? [...this.lines.values()][0];
    if (!line) return;
    if (!("method" in message && "id" in message)) {
      return this.briefly(line, (wire) => wire.send(message));
    }
    const isResult = message.method === "tools/call";
    const writes = isResult ? line.writes : undefined;
    return this.exchange({ ...line, writes, isResult }, message, options);
  }

  /** Tells the server that it may forget the session. */
  end(line: Omit<Line, "signal">): Promise<void> {
    return this.briefly(line, (wire) => wire.terminateSession());
  }

  /** Settles once the request is answered, or can no longer be. */
  private async exchange(
    line: Line,
    request: JSONRPCMessage & { id?: unknown },
    options: TransportSendOptions,
  ): Promise<void> {
    let wire: StreamableHTTPClientTransport | undefined;
    let abandon = (): void => {};
    try {
      await new Promise<void>((resolve, reject) => {
        const own = this.wire(line, reject);
        wire = own;
        let cause: unknown = "the reply ended early";
        own.onerror = (error) => {
          cause = error;
        };
        own.onmessage = (message) => {
          const isAnswer = !("method" in message);
          if (isAnswer && message.id !== request.id) return;
          this.sessionId = own.sessionId;
          this.onmessage?.(message);
          if (isAnswer) resolve();
        };
        const onRequestStreamEnd = (): void => {
          const message = `${line.vendor} gave no answer: ${describeError(cause).slice(0, 200)}.`;
          reject(new PatchbayError("upstream_error", message));
        };
        abandon = () => reject(line.signal.reason);
        line.signal.addEventListener("abort", abandon);
        own
          .start()
          .then(() => own.send(request, { ...options, onRequestStreamEnd }))
          .catch(reject);
      });
      setTimeout(() => wire?.close(), GRACE_MS).unref();
    } catch (error) {
      await wire?.close();
      throw error;
    } finally {
      line.signal.removeEventListener("abort", abandon);
    }
  }

  private async briefly(
    line: Omit<Line, "signal">,
    act: (wire: StreamableHTTPClientTransport) => Promise<void>,
  ): Promise<void> {
    const own = { ...line, writes: undefined, signal: AbortSignal.timeout(NOTICE_MS) };
    const wire = this.wire(own, () => wire.close());
    await wire.start();
    await act(wire).finally(() => wire.close());
  }

  private wire(line: Line, onOverflow: (error: Error) => void): StreamableHTTPClientTransport {
    const { url, sessionId, protocolVersion } = this;
    // The fetch has its own rules for redirects, so the transport must leave them to it.
    const fetching = { fetch: callFetch(line, onOverflow), redirectPolicy: "follow" } as const;
    return new StreamableHTTPClientTransport(url, { ...fetching, sessionId, protocolVersion });
  }
}
