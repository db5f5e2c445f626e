import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { Agent } from "undici";
import { VERSION } from "@/lib/infra/version";
import type { AddressGuard } from "./address-guard";
import { receiveResponse } from "./receive-response";
import { traceRequest } from "./trace-request";

const USER_AGENT = `Patchbay/${VERSION}`;

export interface OutboundRequest {
  method: string;
  url: URL;
  /** With names in lower case. */
  headers: Record<string, string>;
  /** A stream is opened anew for each attempt. */
  body?: string | (() => Readable);
  /**
   * Who chose the address. A vendor's is in our code. An account's comes from a credential or from
   * a vendor's reply. All but a vendor's go through the address guard.
   */
  addressedBy: "vendor" | "account" | "user";
  signal: AbortSignal;
  /** The most of a reply that is held in memory, if not MAX_RESPONSE_BYTES. */
  maxReplyBytes?: number;
  /** A successful reply comes as `stream`, as soon as it begins. */
  streamsReply?: boolean;
  /** Called once connected, just before the first byte leaves. Until then nothing was sent. */
  onSend?(): void;
}

export interface OutboundResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** Empty where there is a `stream`. */
  body: Buffer;
  stream?: Readable;
}

/** The one way out for HTTP. It sends one request: no redirects, no retries. */
export class Network {
  // Separate pools, so that a user's request never reuses a connection that was not checked.
  private readonly pools: { trusted: Agent; guarded: Agent };
  /** A gateway may put its own address in the links that it passes on. */
  private readonly gateways: ReadonlyMap<string, string>;

  constructor(
    readonly guard: AddressGuard,
    private readonly upstreams: ReadonlyMap<string, string>,
  ) {
    // Each call brings its own deadline, so undici's timers would only be extra work.
    const options = { headersTimeout: 0, bodyTimeout: 0 };
    this.pools = {
      trusted: new Agent(options),
      guarded: new Agent({ ...options, connect: { lookup: guard.lookup } }),
    };
    const toThemselves = [...upstreams.values()].map((origin) => [origin, origin] as const);
    this.gateways = new Map([...toThemselves, ...upstreams]);
  }

  /** No trace header goes with it: a vendor is no part of the caller's system. */
  send(request: OutboundRequest): Promise<OutboundResponse> {
    return traceRequest(request, () => this.dispatch(request));
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.destroy()));
  }

  private async dispatch(request: OutboundRequest): Promise<OutboundResponse> {
    const { method, url, headers, body } = request;
    request.signal.throwIfAborted();
    const trusted = this.trustedOrigin(request);
    if (!trusted) this.guard.checkLiteral(url.hostname);
    const options = {
      origin: trusted ?? url.origin,
      path: url.pathname + url.search,
      method,
      headers: { "user-agent": USER_AGENT, ...headers },
      body: typeof body === "function" ? body() : body,
    };
    const pool = trusted ? this.pools.trusted : this.pools.guarded;
    return new Promise((resolve, reject) => {
      pool.dispatch(options, receiveResponse(request, resolve, reject));
    });
  }

  /** Where the request goes, if our code or the operator chose that. */
  private trustedOrigin({ addressedBy, url: { origin } }: OutboundRequest): string | undefined {
    if (addressedBy === "vendor") return this.upstreams.get(origin) ?? origin;
    return addressedBy === "account" ? this.gateways.get(origin) : undefined;
  }
}
