import { statusOf } from "@/lib/access/key-summary";
import type { PolicyDocument } from "@/lib/access/policy/policy-document";
import type { ApiKey, Credential, Database, ImportRow } from "@/lib/infra/database/database";
import type { Versions } from "@/lib/workflows/versions";
import { bindingPrefix } from "./imported-nodes";
import { isToolOf } from "./provider-id";
import type { Dependent } from "./schemas";
import { inheritedLimits, type Succession } from "./succession";

interface Dependencies {
  database: Database;
  versions: Versions;
}

const INHERITS = "Its policy limits a tool or field that is gone, so it will also limit";

type Subject = Pick<ImportRow, "organizationId" | "providerId">;

/**
 * The workflows, toolsets, keys and apps that name the provider or any of its tools, and those
 * whose policies `succession` would add to.
 */
export async function findDependents(
  deps: Dependencies,
  subject: Subject,
  succession?: Succession,
): Promise<Dependent[]> {
  const { database } = deps;
  const { organizationId, providerId } = subject;
  const where = { organizationId, revokedAt: null };
  const toolsets = await database.toolset.findMany({ where: { organizationId } });
  const keys = await database.apiKey.findMany({ where });
  const grants = await database.grant.findMany({ where });
  return [
    ...(await findWorkflows(deps, subject)),
    ...toolsets.flatMap(({ id, name, tools: all }): Dependent[] => {
      const tools = toolsAmong(providerId, all as string[]);
      return tools.length > 0 ? [{ kind: "toolset", id, name, how: "Serves", tools }] : [];
    }),
    ...keys.flatMap((key) => asHolder("key", key, providerId, succession)),
    ...grants.flatMap((grant) =>
      asHolder("app", { ...grant, name: grant.clientName }, providerId, succession),
    ),
  ];
}

export async function findWorkflows(
  { database, versions }: Dependencies,
  { organizationId, providerId }: Subject,
): Promise<Dependent[]> {
  const found: Dependent[] = [];
  for (const row of await database.workflow.findMany({ where: { organizationId } })) {
    const { steps } = (await versions.read(row)).definition;
    const nodes = steps.map(({ node }) => node);
    const tools = toolsAmong(providerId, nodes);
    if (tools.length > 0) {
      found.push({ kind: "workflow", id: row.id, name: row.name, how: "Runs", tools });
    }
  }
  return found;
}

export function findCredentials(
  client: Pick<Database, "credential">,
  row: Pick<ImportRow, "id" | "organizationId">,
): Promise<Credential[]> {
  const where = { organizationId: row.organizationId, boundTo: { startsWith: bindingPrefix(row) } };
  return client.credential.findMany({ where });
}

/** Not even an admin learns what a private one is called. */
export function asDependent({ id, name, privateToId }: Credential, how: string): Dependent {
  const known = privateToId ? { id: null, name: "A private credential" } : { id, name };
  return { kind: "credential", ...known, how, tools: [] };
}

function asHolder(
  kind: "key" | "app",
  holder: Pick<ApiKey, "id" | "name" | "providers" | "policy" | "expiresAt" | "revokedAt">,
  providerId: string,
  succession: Succession | undefined,
): Dependent[] {
  if (statusOf(holder) !== "active") return [];
  const policy: PolicyDocument = JSON.parse(holder.policy ?? "{}");
  const { providers = {}, tools = {}, arguments: rules = [] } = policy;
  const named = toolsAmong(providerId, [...Object.keys(tools), ...rules.map(({ tool }) => tool)]);
  const whole = [
    (holder.providers as string[] | null)?.includes(providerId) &&
      "Was given this provider by name",
    (Object.hasOwn(providers, providerId) || rules.some((rule) => rule.provider === providerId)) &&
      "Its policy names this provider",
  ];
  const inherited = Object.keys(succession ? inheritedLimits(policy, succession) : {});
  const { id, name } = holder;
  return [
    ...whole.flatMap((how) => (how ? [{ kind, id, name, how, tools: [] }] : [])),
    ...(named.length > 0 ? [{ kind, id, name, how: "Its policy names", tools: named }] : []),
    ...(inherited.length > 0 ? [{ kind, id, name, how: INHERITS, tools: inherited }] : []),
  ];
}

function toolsAmong(providerId: string, names: (string | undefined)[]): string[] {
  return [...new Set(names.filter((name) => isToolOf(providerId, name)))];
}
