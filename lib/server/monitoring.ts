import type { Config } from "@/lib/infra/config";
import type { Handler } from "@/lib/infra/inbound/exchange";
import { createMetricsEndpoint } from "@/lib/infra/telemetry/metrics-endpoint";
import { type Endpoint, RequestWatch } from "@/lib/infra/telemetry/request-watch";
import { currentScope, type Scope } from "@/lib/infra/telemetry/scope";
import type { Telemetry } from "@/lib/infra/telemetry/telemetry";
import { createHealthChecks } from "./health";
import type { Infrastructure } from "./infrastructure";

const WATCHED = {
  mcp: { name: "mcp", route: "/{server}/mcp", callsTool: () => true },
  rest: {
    name: "rest",
    route: "/api/v1/{*path}",
    callsTool: ({ method, path }) => method === "POST" && path.startsWith("/api/v1/tools/"),
  },
  servers: { name: "servers", route: "/servers" },
  openApi: { name: "openapi", route: "/api/v1/openapi.json" },
  oauth: { name: "oauth" },
  oauthMetadata: { name: "oauth_metadata", route: "/.well-known/{*path}" },
  fileLinks: { name: "file_links" },
  webhooks: { name: "webhooks", route: "/hooks/{id}" },
} satisfies Record<string, Endpoint>;

type Endpoints = Record<keyof typeof WATCHED, Handler>;

export interface Monitored {
  /** The same behind both doors. */
  endpoints: Endpoints & Record<"livez" | "readyz" | "metrics", Handler>;
  requests: RequestWatch;
  /** For Next's bundles, whose own copy of the module would know no request. */
  currentScope(): Scope | undefined;
  /** From now on `/readyz` answers 503. */
  reportShutdown(): void;
}

/** Watches the endpoints, and adds those that report on the process, which are not watched. */
export function monitor(
  config: Config,
  infrastructure: Infrastructure,
  telemetry: Telemetry,
  given: Endpoints,
): Monitored {
  const requests = new RequestWatch(telemetry, infrastructure.log, config);
  const watched = { ...given };
  for (const name of Object.keys(WATCHED) as (keyof Endpoints)[]) {
    watched[name] = (request) => requests.watch(WATCHED[name], request, () => given[name](request));
  }

  const { livez, readyz, reportShutdown } = createHealthChecks(infrastructure);
  const metrics = createMetricsEndpoint(config.metricsToken, telemetry.metrics);
  const endpoints = { ...watched, livez, readyz, metrics };
  return { endpoints, requests, currentScope, reportShutdown };
}
