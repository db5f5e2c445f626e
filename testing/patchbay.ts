import type { NewKey } from "@/lib/access/key-settings";
import { type Environment, readConfig } from "@/lib/infra/config";
import type { Role } from "@/lib/infra/database/database";
import { newId } from "@/lib/infra/ids";
import { createLog } from "@/lib/infra/log";
import { createListener, type Listener } from "@/lib/server/http-server";
import { createServices, type Replacements, type Services } from "@/lib/server/services";
import type { Agent } from "./agent";
import { onCleanup } from "./cleanup";
import { serveOnLoopback } from "./loopback";
import { OWNER } from "./owner";
import { Person } from "./person";
import { scratchStorage } from "./storage";

interface Options extends Omit<Replacements, "log"> {
  env?: Environment;
  /** From a vendor's origin to its fake's. */
  upstreams?: Record<string, string>;
}

export interface Team {
  organizationId: string;
  /** Every team of one Patchbay has the same owner, `OWNER`. */
  owner: Person;
  /** Has full access and every scope that a test needs. */
  admin: Agent;
  createAgent(settings?: Partial<NewKey>): Promise<Agent>;
  /** Adds a new person, who has no password, or the one who has this email. */
  addMember(role: Role, email?: string): Promise<Person>;
}

export interface TestPatchbay {
  url: string;
  services: Services;
  /** Every line that was logged. */
  logs: string[];
  createTeam(): Promise<Team>;
}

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
  services.runner.takeWork();
  services.pipeline.jobs.takeWork();
  // Stands where Next does.
  listener = createListener(services, async (_, response) => void response.writeHead(404).end());
  return { url, services, logs, createTeam: () => createTeam(services, url) };
}

async function createTeam(services: Services, url: string): Promise<Team> {
  const organizationId = await services.organizations.create({ name: "Team", ...OWNER });
  const owner = await Person.signIn(url, await services.members.owner(organizationId), services);

  async function addMember(role: Role, email = `${role}-${newId()}@example.com`): Promise<Person> {
    const user = { connectOrCreate: { where: { email }, create: { id: newId(), email } } };
    const { userId } = await services.database.membership.create({
      data: { role, user, organization: { connect: { id: organizationId } } },
    });
    const caller = { ...owner.caller, id: userId, userId, name: email, role };
    return Person.signIn(url, caller, services);
  }

  return {
    organizationId,
    owner,
    admin: await owner.createAgent({ name: "Admin", scopes: ["mcp:invoke", "admin"] }),
    createAgent: (settings) => owner.createAgent(settings),
    addMember,
  };
}
