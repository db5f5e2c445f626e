import {
  classifyInboundRequest,
  isJsonContentType,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from "@modelcontextprotocol/server";
import { type Incoming, jsonReply, type Reply } from "@/lib/infra/inbound/exchange";
import { isJsonObject } from "@/lib/infra/json";
import { type Client, type Era, MODERN_REVISION } from "./tool-server";

/**
 * A transport that stays open, and carries many clients' tool calls to one SDK `Server`. The SDK's
 * own transports build a server and a web stream for each request, which costs as much as the call.
 */
export class CallChannel implements Transport {
  onmessage: Transport["onmessage"];
  private readonly pending = new Map<
    RequestId,
    { client: Client; answer(message: JSONRPCMessage): void }
  >();
  private lastId = 0;

  /** Clients choose ids independently, so each request travels under one of the channel's own. */
  call(request: JSONRPCRequest, client: Client): Promise<Reply> {
    return new Promise((resolve) => {
      const id = ++this.lastId;
      const answer = (message: JSONRPCMessage): void => {
        this.pending.delete(id);
        resolve(jsonReply(200, { ...message, id: request.id }));
      };
      this.pending.set(id, { client, answer });
      this.onmessage?.({ ...request, id });
    });
  }

  clientOf(id: RequestId): Client {
    const call = this.pending.get(id);
    if (!call) throw new Error(`No call is pending under ${id}`);
    return call.client;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!("id" in message) || message.id === undefined) return;
    // The server numbers its own requests, so their ids would match other clients' calls.
    if ("method" in message) throw new Error(`This channel cannot ask a client ${message.method}`);
    this.pending.get(message.id)?.answer(message);
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}
}

/**
 * Recognizes one `tools/call` with nothing wrong at the HTTP level. Whatever else comes, the SDK's
 * own transports answer it or say what is wrong with it.
 */
export function asPlainCall(
  { method: httpMethod, header }: Incoming,
  body: unknown,
): { era: Era; request: JSONRPCRequest } | undefined {
  if (!isJsonObject(body) || body.method !== "tools/call") return undefined;
  if (!isJsonContentType(header("content-type"))) return undefined;

  const revision = header("mcp-protocol-version") ?? undefined;
  const route = classifyInboundRequest({ httpMethod, protocolVersionHeader: revision, body });
  const request = body as JSONRPCRequest;
  if (route.kind === "legacy" && route.reason === "no-claim") {
    const isSupported = revision === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(revision);
    return isSupported ? { era: "legacy", request } : undefined;
  }

  const headersAgree =
    revision === MODERN_REVISION &&
    header("mcp-method") === request.method &&
    header("mcp-name") === request.params?.name;
  const isRequest = route.kind === "modern" && route.messageKind === "request";
  return isRequest && headersAgree ? { era: "modern", request } : undefined;
}
