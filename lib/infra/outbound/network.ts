import type { IncomingHttpHeaders } from "node:http";
import { Agent, type Dispatcher } from "undici";
import { PatchbayError } from "@/lib/infra/errors";
import type { AddressGuard } from "./address-guard";

const MAX_RESPONSE_MIB = 16;
export const MAX_RESPONSE_BYTES = MAX_RESPONSE_MIB * 1024 * 1024;

export interface OutboundRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string;
  /** Who chose the address. One that a user chose goes through the address guard. */
  addressedBy: "vendor" | "user";
  signal: AbortSignal;
  /** Called once connected, just before the first byte leaves. Until then nothing was sent. */
  onSend?(): void;
}

export interface OutboundResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export function responseTooLarge(): PatchbayError {
  return new PatchbayError(
    "too_large",
    `The reply is larger than ${MAX_RESPONSE_MIB} MiB. Ask for less at a time.`,
  );
}

/** The one way out for HTTP. It sends one request: no redirects, no retries. */
export class Network {
  // Separate pools, so that a user's request never reuses a connection that was not checked.
  private readonly pools: Record<OutboundRequest["addressedBy"], Agent>;

  constructor(
    readonly guard: AddressGuard,
    private readonly upstreams: ReadonlyMap<string, string>,
  ) {
    // Each call brings its own deadline, so undici's timers would only be extra work.
    const timeouts = { headersTimeout: 0, bodyTimeout: 0 };
    this.pools = {
      vendor: new Agent({ ...timeouts, autoSelectFamily: true }),
      user: new Agent({ ...timeouts, connect: { lookup: guard.lookup, autoSelectFamily: true } }),
    };
  }

  async send(request: OutboundRequest): Promise<OutboundResponse> {
    const { method, url, headers, body, addressedBy } = request;
    request.signal.throwIfAborted();
    if (addressedBy === "user") this.guard.checkLiteral(url.hostname);
    const origin = (addressedBy === "vendor" && this.upstreams.get(url.origin)) || url.origin;
    const options = { origin, path: url.pathname + url.search, method, headers, body };
    return new Promise((resolve, reject) => {
      this.pools[addressedBy].dispatch(options, collectResponse(request, resolve, reject));
    });
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.destroy()));
  }
}

/** undici's `request` cannot tell whether a failed request had left. A handler can. */
function collectResponse(
  { signal, onSend }: OutboundRequest,
  resolve: (response: OutboundResponse) => void,
  reject: (error: unknown) => void,
): Dispatcher.DispatchHandler {
  const chunks: Buffer[] = [];
  let size = 0;
  let head: Omit<OutboundResponse, "body">;
  let inFlight: Dispatcher.DispatchController | undefined;

  const abort = (): void => {
    reject(signal.reason);
    inFlight?.abort(signal.reason);
  };
  signal.addEventListener("abort", abort);

  return {
    onRequestStart(controller) {
      if (signal.aborted) return controller.abort(signal.reason);
      inFlight = controller;
      onSend?.();
    },
    onResponseStart(_controller, status, headers) {
      head = { status, headers };
    },
    onResponseData(controller, chunk) {
      size += chunk.length;
      if (size > MAX_RESPONSE_BYTES) controller.abort(responseTooLarge());
      else chunks.push(chunk);
    },
    onResponseEnd() {
      signal.removeEventListener("abort", abort);
      resolve({ status: head.status, headers: head.headers, body: Buffer.concat(chunks, size) });
    },
    onResponseError(_controller, error) {
      signal.removeEventListener("abort", abort);
      reject(error);
    },
  };
}
