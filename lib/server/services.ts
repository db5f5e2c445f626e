import { createRestEndpoint } from "@/lib/api/endpoint";
import { createOpenApiEndpoint } from "@/lib/api/openapi";
import { platformNodes } from "@/lib/api/platform/tools";
import { createLinkEndpoint } from "@/lib/files/link-endpoint";
import { ImportedNodes } from "@/lib/imports/imported-nodes";
import type { Config } from "@/lib/infra/config";
import type { Log } from "@/lib/infra/log";
import type { Resolver } from "@/lib/infra/outbound/address-guard";
import { createVendorFetch, type VendorFetch } from "@/lib/infra/outbound/vendor-fetch";
import { Chores } from "@/lib/infra/queue/chores";
import { createMcpEndpoint } from "@/lib/mcp/endpoint";
import { createServerList } from "@/lib/mcp/server-list";
import type { ToolNode } from "@/lib/nodes/provider";
import { createAuthorizationServer } from "@/lib/oauth/authorization-server";
import type { Consent } from "@/lib/oauth/consent";
import { PublishedWorkflows } from "@/lib/workflows/published/published-workflows";
import { createWebhookEndpoint } from "@/lib/workflows/triggers/endpoint";
import { builtInNodes } from "@/providers";
import { listChores } from "./chores";
import { openInfrastructure } from "./infrastructure";
import { type Monitored, monitor } from "./monitoring";
import { type AccessServices, wireAccess } from "./wiring/access";
import { type Base, wireBase } from "./wiring/base";
import { type CallingServices, wireCalls } from "./wiring/calls";
import { type CredentialServices, wireCredentials } from "./wiring/credentials";
import { type ImportServices, wireImports } from "./wiring/imports";
import { type WorkflowServices, wireWorkflows } from "./wiring/workflows";

type Features = Base &
  CredentialServices &
  AccessServices &
  CallingServices &
  WorkflowServices &
  ImportServices;

/** What pages and commands may use. They never open a secret, or send past the pipeline. */
export interface Services extends Omit<Features, "vault" | "network" | "tokenEndpoint">, Monitored {
  chores: Chores;
  consent: Consent;
  vendorFetch: VendorFetch;
  /** Lets calls under way finish first. */
  close(): Promise<void>;
}

export interface Replacements {
  log?: Log;
  nodes?: ToolNode[];
  resolver?: Resolver;
  /** A server must be safe beside the others on its database. A command may run beside any. */
  isServer?: boolean;
}

/** The composition root. Each group of features is made from those before it. */
export async function createServices(config: Config, given: Replacements = {}): Promise<Services> {
  const infrastructure = await openInfrastructure(config, given);
  const { masterKey } = infrastructure;
  const nodes = [...(given.nodes ?? builtInNodes), ...platformNodes(() => features)];

  const base = await wireBase(config, infrastructure, nodes);
  const withCredentials = { ...base, ...wireCredentials(base) };
  const withAccess = { ...withCredentials, ...(await wireAccess(withCredentials, infrastructure)) };
  const withCalls = { ...withAccess, ...wireCalls(withAccess, infrastructure) };
  const withWorkflows = { ...withCalls, ...wireWorkflows(withCalls) };
  const features: Features = { ...withWorkflows, ...wireImports(withWorkflows) };

  features.catalogs.addSource(new ImportedNodes(features));
  // Last of the sources, since its steps may be any of the others' nodes.
  features.catalogs.addSource(new PublishedWorkflows(features));
  const oauth = createAuthorizationServer({ ...features, refreshKey: masterKey.derive("refresh") });
  const chores = new Chores(features, listChores(features));

  return {
    ...features,
    chores,
    consent: oauth.consent,
    vendorFetch: createVendorFetch(features.network),
    ...monitor(config, infrastructure, features, {
      mcp: createMcpEndpoint(features),
      servers: createServerList(features, features.gateway),
      openApi: createOpenApiEndpoint(features.catalog, config.url),
      fileLinks: createLinkEndpoint(features),
      webhooks: createWebhookEndpoint(features),
      rest: createRestEndpoint(features),
      ...oauth.endpoints,
    }),
    async close() {
      features.upstreamServers.checks.close();
      await Promise.all([chores.close(), features.runner.close()]);
      await features.pipeline.idle();
      await features.announcer.close();
      await features.pipeline.jobs.close();
      await features.upstreamSessions.close();
      await features.refresher.idle();
      await features.recorder.idle();
      await features.counters.close();
      await features.meter.close();
      await Promise.all([features.tracer?.close(), infrastructure.close()]);
    },
  };
}
