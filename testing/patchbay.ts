import type { NewKey } from "@/lib/access/key-settings";
import { type Environment, readConfig } from "@/lib/infra/config";
import { createLog } from "@/lib/infra/log";
import { createListener, type Listener } from "@/lib/server/http-server";
import { createServices, type Replacements, type Services } from "@/lib/server/services";
import { Agent } from "./agent";
import { onCleanup } from "./cleanup";
import { serveOnLoopback } from "./loopback";
import { scratchStorage } from "./storage";

interface Options extends Omit<Replacements, "log"> {
  env?: Environment;
  /** From a vendor's origin to its fake's. */
  upstreams?: Record<string, string>;
}

export interface Team {
  organizationId: string;
  /** Has full access and every scope that a test needs. */
  admin: Agent;
  createAgent(settings?: Partial<NewKey>): Promise<Agent>;
}

export interface TestPatchbay {
  url: string;
  services: Services;
  /** Every line that was logged. */
  logs: string[];
  createTeam(): Promise<Team>;
}

export const OWNER = { email: "owner@example.com", password: "correct horse battery" };

/** Runs Patchbay's real services in this process, behind the fast door, without the console. */
export async function startPatchbay(options: Options = {}): Promise<TestPatchbay> {
  let listener: Listener;
  const { url, port } = await serveOnLoopback((request, response) => listener(request, response));
  const config = readConfig({
    ...(await scratchStorage()),
    PORT: String(port),
    PATCHBAY_UPSTREAMS: JSON.stringify(options.upstreams ?? {}),
    ...options.env,
  });

  const logs: string[] = [];
  const services = await createServices(config, {
    resolver: (hostname) => Promise.reject(new Error(`Tests do not resolve ${hostname}`)),
    ...options,
    log: createLog("debug", { write: (line) => logs.push(line) }),
  });
  onCleanup(services.close);
  listener = createListener(services, async (_request, response) => {
    response.writeHead(404).end();
  });
  return { url, services, logs, createTeam: () => createTeam(services, url) };
}

async function createTeam(services: Services, url: string): Promise<Team> {
  const organizationId = await services.organizations.create({ name: "Team", ...OWNER });
  const owner = await services.members.owner(organizationId);

  async function createAgent(settings: Partial<NewKey> = {}): Promise<Agent> {
    const defaults: NewKey = { name: "Agent", scopes: ["mcp:invoke"], access: "full" };
    const { key, id } = await services.apiKeys.create(owner, { ...defaults, ...settings });
    return new Agent(url, key, id);
  }
  const admin = await createAgent({ name: "Admin", scopes: ["mcp:invoke", "admin"] });
  return { organizationId, admin, createAgent };
}
