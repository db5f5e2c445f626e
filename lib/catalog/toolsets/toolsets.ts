import type { Caller } from "@/lib/access/caller";
import type { Grants } from "@/lib/access/grants";
import { changeOrganization, type Transaction } from "@/lib/access/organization-lock";
import { can, requirePermission } from "@/lib/access/permissions";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { McpServer } from "@/lib/catalog/servers";
import type { Config } from "@/lib/infra/config";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import { createSharedCache, type SharedCache } from "@/lib/infra/coordination/shared-cache";
import type { Database, Toolset } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import { requireRevision, revisionOf } from "@/lib/infra/revision";
import {
  checkTools,
  type NewToolset,
  slugFor,
  type ToolsetChange,
  type ToolsetView,
} from "./toolset-fields";
import { toolsetPath, toolsetServer } from "./toolset-server";

interface Dependencies {
  config: Config;
  database: Database;
  audit: AuditLog;
  catalogs: Catalogs;
  grants: Grants;
  pubsub: PubSub;
}

const MAX_TOOLSETS = 200;

/** An organization's named choices of tools. They give no access: each caller brings its own. */
export class Toolsets {
  private readonly servers: SharedCache<McpServer[]>;

  constructor(private readonly deps: Dependencies) {
    this.servers = createSharedCache(deps.pubsub, "toolsets", async (organizationId) => {
      const catalog = await deps.catalogs.of({ organizationId });
      const rows = await deps.database.toolset.findMany({ where: { organizationId } });
      return rows.map((row) => toolsetServer(row, catalog));
    });
  }

  serversOf(organizationId: string): Promise<McpServer[]> {
    return this.servers.get(organizationId);
  }

  /** Call once a change to the organization's toolsets is committed. */
  forget(organizationId: string): Promise<void> {
    return this.servers.drop(organizationId);
  }

  async list(caller: Caller, page: PageRequest): Promise<Listing<ToolsetView>> {
    const query = pageQuery({ organizationId: caller.organizationId }, page);
    const rows = await this.deps.database.toolset.findMany(query);
    return toListing(rows, page, (row) => this.view(caller, row));
  }

  async get(caller: Caller, id: string): Promise<ToolsetView> {
    return this.view(caller, await findOwn(this.deps.database, caller, id));
  }

  async create(caller: Caller, input: NewToolset): Promise<ToolsetView> {
    const { organizationId, userId: createdById } = caller;
    const slug = slugFor(input);
    const tools = checkTools(input.tools, { caller, catalog: await this.deps.catalogs.of(caller) });
    const data = { id: newId(), organizationId, slug, name: input.name, tools, createdById };
    return this.changeAddress(caller, async (transaction, actor) => {
      if (await transaction.toolset.count({ where: { organizationId, slug } })) {
        throw invalidArguments(`Another toolset has the URL name "${slug}". Choose another.`);
      }
      if ((await transaction.toolset.count({ where: { organizationId } })) >= MAX_TOOLSETS) {
        throw invalidArguments(`An organization can have ${MAX_TOOLSETS} toolsets. Delete one.`);
      }
      const row = await transaction.toolset.create({ data });
      const change = { action: "toolset.created", target: row, detail: tools.join(", ") } as const;
      await this.deps.audit.record(transaction, actor, change);
      return row;
    });
  }

  async update(caller: Caller, id: string, input: ToolsetChange): Promise<ToolsetView> {
    const catalog = await this.deps.catalogs.of(caller);
    const row = await this.change(caller, async (transaction, actor) => {
      const before = await findChangeable(transaction, actor, id);
      requireRevision(input.baseRevision, toolsetRevision(before), "toolset");
      const had = before.tools as string[];
      const tools = input.tools && checkTools(input.tools, { caller, catalog, had });
      const data = { name: input.name, tools };
      const after = await transaction.toolset.update({ where: { id }, data });
      const detail = describeChange(before, after);
      const change = { action: "toolset.changed", target: after, detail } as const;
      if (detail) await this.deps.audit.record(transaction, actor, change);
      return after;
    });
    return this.view(caller, row);
  }

  async delete(caller: Caller, id: string): Promise<void> {
    await this.changeAddress(caller, async (transaction, actor) => {
      const row = await findChangeable(transaction, actor, id);
      await transaction.toolset.delete({ where: { id } });
      await this.deps.audit.record(transaction, actor, { action: "toolset.deleted", target: row });
      return row;
    });
  }

  /**
   * Ends every grant for the URL that is given up or taken. A new toolset thus inherits none, not
   * even one that was approved while its forerunner was being deleted.
   */
  private async changeAddress(
    caller: Caller,
    apply: (transaction: Transaction, actor: Caller) => Promise<Toolset>,
  ): Promise<ToolsetView> {
    const { grants } = this.deps;
    const { row, ended } = await this.change(caller, async (transaction, actor) => {
      const row = await apply(transaction, actor);
      const reason = "Its toolset was deleted";
      return { row, ended: await grants.revokeAll(transaction, actor, toolsetPath(row), reason) };
    });
    await grants.forget(ended);
    return this.view(caller, row);
  }

  private async change<Result>(
    caller: Caller,
    apply: (transaction: Transaction, actor: Caller) => Promise<Result>,
  ): Promise<Result> {
    const request = { caller, permission: "manage their own toolsets" } as const;
    const result = await changeOrganization(this.deps.database, request, apply);
    await this.forget(caller.organizationId);
    return result;
  }

  private view(caller: Caller, row: Toolset): ToolsetView {
    const { id, name, slug } = row;
    const url = this.deps.config.url + toolsetPath(row);
    const mayChange = can(caller, permissionToChange(caller, row));
    const tools = row.tools as string[];
    return { id, name, slug, url, tools, revision: toolsetRevision(row), mayChange };
  }
}

function toolsetRevision({ name, tools }: Toolset): string {
  return revisionOf([name, tools]);
}

function permissionToChange(
  { userId }: Caller,
  { createdById }: Toolset,
): "manage their own toolsets" | "manage every toolset" {
  return createdById === userId ? "manage their own toolsets" : "manage every toolset";
}

async function findOwn(
  client: Pick<Transaction, "toolset">,
  { organizationId }: Caller,
  id: string,
): Promise<Toolset> {
  const row = await client.toolset.findFirst({ where: { id, organizationId } });
  if (row) return row;
  throw new PatchbayError("not_found", "There is no toolset with that id.");
}

async function findChangeable(client: Transaction, actor: Caller, id: string): Promise<Toolset> {
  const row = await findOwn(client, actor, id);
  requirePermission(actor, permissionToChange(actor, row));
  return row;
}

function describeChange(before: Toolset, after: Toolset): string {
  const onlyIn = (one: Toolset, other: Toolset): string =>
    (one.tools as string[]).filter((name) => !(other.tools as string[]).includes(name)).join(", ");
  const [added, removed] = [onlyIn(after, before), onlyIn(before, after)];
  const parts = [
    before.name !== after.name && `renamed from ${before.name}`,
    added && `added ${added}`,
    removed && `removed ${removed}`,
  ];
  return parts.filter(Boolean).join("; ");
}
