import { Accounts } from "@/lib/access/accounts";
import { ApiKeys } from "@/lib/access/api-keys";
import { BudgetMeter } from "@/lib/access/budget/budget-meter";
import { Budgets } from "@/lib/access/budget/budgets";
import { Callers } from "@/lib/access/callers";
import { Grants } from "@/lib/access/grants";
import { Identities } from "@/lib/access/identities";
import { Invitations } from "@/lib/access/invitations";
import { Members } from "@/lib/access/members";
import { OrganizationSettings } from "@/lib/access/organization-settings";
import { Organizations } from "@/lib/access/organizations";
import { PasswordAttempts } from "@/lib/access/password-attempts";
import { Pauses } from "@/lib/access/pauses";
import { Policies } from "@/lib/access/policy/policies";
import { Resources } from "@/lib/access/resources";
import { Sessions } from "@/lib/access/sessions";
import { platformServer } from "@/lib/api/platform/server";
import type { McpServer } from "@/lib/catalog/servers";
import { Servers } from "@/lib/catalog/servers";
import { Toolsets } from "@/lib/catalog/toolsets/toolsets";
import { Connections } from "@/lib/credentials/oauth/connections";
import { createGateway } from "@/lib/mcp/gateway";
import type { Infrastructure } from "@/lib/server/infrastructure";
import type { Base } from "./base";
import type { CredentialServices } from "./credentials";

export interface AccessServices {
  accounts: Accounts;
  sessions: Sessions;
  identities: Identities;
  organizations: Organizations;
  settings: OrganizationSettings;
  members: Members;
  invitations: Invitations;
  connections: Connections;
  apiKeys: ApiKeys;
  grants: Grants;
  callers: Callers;
  toolsets: Toolsets;
  gateway: McpServer;
  servers: Servers;
  resources: Resources;
  policies: Policies;
  budgets: Budgets;
  meter: BudgetMeter;
  pauses: Pauses;
}

/** Who there is, which servers they reach, and within which limits. */
export async function wireAccess(
  below: Base & CredentialServices,
  { masterKey }: Infrastructure,
): Promise<AccessServices> {
  const { config, database, coordination, catalogs, audit, digest } = below;
  const apiKeys = new ApiKeys(below);
  const grants = new Grants(below);
  const callers = new Callers({ database, apiKeys, grants });
  const members = new Members({ ...below, callers });
  const people = {
    accounts: new Accounts(database, new PasswordAttempts(coordination, digest), digest),
    organizations: new Organizations(database, audit, masterKey.derive("setup")),
    invitations: new Invitations(below),
    members,
    apiKeys,
    grants,
    callers,
  };
  const sessionSecret = masterKey.derive("sessions").toString("base64");

  const toolsets = new Toolsets({ ...below, grants });
  const gateway = createGateway(below);
  const servers = new Servers(catalogs, [gateway, platformServer]);
  servers.addSource((organizationId) => toolsets.serversOf(organizationId));

  const pauses = new Pauses(below);
  await pauses.refresh();
  return {
    ...people,
    sessions: new Sessions(people.accounts, sessionSecret, config.url),
    identities: new Identities({ ...below, ...people }),
    settings: new OrganizationSettings({ ...below, callers }),
    connections: new Connections({ ...below, members }),
    toolsets,
    gateway,
    servers,
    resources: new Resources(servers, config.url),
    policies: new Policies({ ...below, servers, callers }),
    budgets: new Budgets({ ...below, callers }),
    meter: new BudgetMeter(below),
    pauses,
  };
}
