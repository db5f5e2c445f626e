import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { LINK_PATH } from "@/lib/files/links";
import type { Config } from "@/lib/infra/config";
import { describeError, StartupError } from "@/lib/infra/errors";
import { trackConnections } from "@/lib/infra/inbound/connections";
import type { Handler } from "@/lib/infra/inbound/exchange";
import { answerNodeRequest, headerReader, splitTarget } from "@/lib/infra/inbound/node-door";
import { createAddressReader, replaceForwardedHeaders } from "@/lib/infra/inbound/proxies";
import { REQUEST_ID_HEADER, requestIdFrom } from "@/lib/infra/inbound/request-id";
import { spareStreamedBodies } from "@/lib/infra/inbound/slow-bodies";
import { MCP_PATH } from "@/lib/mcp/endpoint";
import { OAUTH_PATHS } from "@/lib/oauth/endpoint";
import { isMetadataPath } from "@/lib/oauth/metadata";
import { HOOK_PATH } from "@/lib/workflows/triggers/endpoint";
import type { Services } from "./services";

export type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/**
 * The fast door. Next's router costs more than a whole tool call, so all but pages goes
 * straight to the handlers that its routes would call. Without `app`, nothing else is served.
 */
export function createListener(services: Services, app?: Listener): Listener {
  const { config, endpoints, log, requests } = services;
  const addressOf = createAddressReader(config.trustedProxies, log);
  const publicUrl = new URL(config.url);
  const reads = new Map([
    ["/servers", endpoints.servers],
    ["/api/v1/openapi.json", endpoints.openApi],
    ["/livez", endpoints.livez],
    ["/readyz", endpoints.readyz],
    ["/metrics", endpoints.metrics],
  ]);

  function handlerFor(request: IncomingMessage): Handler | undefined {
    const [path] = splitTarget(request.url);
    if (MCP_PATH.test(path)) return endpoints.mcp;
    if (isMetadataPath(path)) return endpoints.oauthMetadata;
    // Signing an app in takes the console too, for the consent screen.
    if (app && OAUTH_PATHS.has(path)) return endpoints.oauth;
    const isRead = request.method === "GET" || request.method === "HEAD";
    if (isRead && reads.has(path)) return reads.get(path);
    if (app && path.startsWith("/api/v1/")) return endpoints.rest;
    if (HOOK_PATH.test(path)) return endpoints.webhooks;
    return LINK_PATH.test(path) ? endpoints.fileLinks : undefined;
  }

  function passOn(app: Listener, request: IncomingMessage, response: ServerResponse, id: string) {
    const [path] = splitTarget(request.url);
    const { method = "GET" } = request;
    const seen = { id, method, path, address: addressOf(request), header: headerReader(request) };
    replaceForwardedHeaders(request, publicUrl);
    response.setHeader(REQUEST_ID_HEADER, id);
    return requests.watch({ name: "console" }, seen, async () => {
      await app(request, response);
      return { status: response.statusCode };
    });
  }

  return async (request, response) => {
    const requestId = requestIdFrom(request.headers[REQUEST_ID_HEADER]);
    // Both doors read it from here.
    request.headers[REQUEST_ID_HEADER] = requestId;
    try {
      const handler = handlerFor(request);
      if (handler) await answerNodeRequest(handler, request, response, addressOf(request));
      else if (app) await passOn(app, request, response, requestId);
      else response.writeHead(404).end("This process serves only the MCP endpoints.\n");
    } catch (error) {
      if (!response.destroyed)
        log.error({ err: error, requestId }, "A request could not be answered");
      response.destroy();
    }
  };
}

export async function listen(listener: Listener, { host, port }: Config): Promise<Server> {
  // Longer than load balancers keep idle connections, so they never reuse one that we closed.
  const server = createServer({ keepAliveTimeout: 65_000 }, listener);
  spareStreamedBodies(trackConnections(server)).listen(port, host);
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    throw new StartupError(`Check PORT and PATCHBAY_HOST: ${describeError(error)}`);
  }
}
