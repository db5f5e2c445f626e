import { ProtocolErrorCode } from "@modelcontextprotocol/server";
import { type ApiKeys, presentedKey } from "@/lib/access/api-keys";
import { PatchbayError } from "@/lib/infra/errors";
import { errorHeaders, httpStatusOf, readableError } from "@/lib/infra/inbound/error-reply";
import {
  type Handler,
  type Incoming,
  type Reply,
  readJsonBody,
} from "@/lib/infra/inbound/exchange";
import { createOriginCheck, PREFLIGHT } from "./origins";
import { createSpeaker } from "./protocol";
import { rpcError } from "./rpc-error";
import type { ToolServices } from "./tool-server";

export const MCP_PATH = /^\/([\w-]+)\/mcp\/?$/;

/** JSON-RPC leaves this code to the transport's own errors. */
const TRANSPORT_ERROR = -32000;

/** `POST /:serverId/mcp`, behind both doors. */
export function createMcpEndpoint(services: ToolServices & { apiKeys: ApiKeys }): Handler {
  const { apiKeys, catalog, config, log } = services;
  const checkOrigin = createOriginCheck(config);
  const speakers = new Map(
    catalog.providers.map((provider) => [provider.id, createSpeaker(services, provider)]),
  );

  async function serve(request: Incoming): Promise<Reply> {
    if (request.method === "OPTIONS") return PREFLIGHT;

    const speak = speakers.get(MCP_PATH.exec(request.path)?.[1]?.toLowerCase() ?? "");
    if (!speak) {
      throw new PatchbayError("not_found", `No such server. ${config.url}/servers lists them.`);
    }
    if (request.method !== "POST") {
      return rpcError(405, TRANSPORT_ERROR, "This server takes POST only.", { allow: "POST" });
    }

    // Before the body, so that a stranger cannot make us parse megabytes.
    const caller = await apiKeys.authenticate(presentedKey(request));
    return speak(request, await readJsonBody(request), caller);
  }

  return async (request) => {
    let cors: Reply["headers"] | undefined;
    let reply: Reply;
    try {
      cors = checkOrigin(request);
      reply = await serve(request);
    } catch (thrown) {
      const error = readableError(thrown, request, log);
      const isMalformed = error.code === "invalid_arguments";
      const code = isMalformed ? ProtocolErrorCode.ParseError : TRANSPORT_ERROR;
      reply = rpcError(httpStatusOf(error), code, error.message, errorHeaders(error, request));
    }
    return cors ? { ...reply, headers: { ...reply.headers, ...cors } } : reply;
  };
}
