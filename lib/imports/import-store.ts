import type { Caller } from "@/lib/access/caller";
import type { Callers, Delegates } from "@/lib/access/callers";
import type { Grants } from "@/lib/access/grants";
import { changeOrganization, type Transaction } from "@/lib/access/organization-lock";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Announcements } from "@/lib/calls/approvals/announcements";
import type { Catalog } from "@/lib/catalog/catalog";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { Toolsets } from "@/lib/catalog/toolsets/toolsets";
import { type Credentials, isOfType } from "@/lib/credentials/credentials";
import type { Database, ImportRow } from "@/lib/infra/database/database";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { Versions } from "@/lib/workflows/versions";
import { appPrefix } from "./app-id";
import { type Kept, pack, unpack } from "./content";
import { findCredentials, findWorkflows } from "./dependents";
import { describeEdit, namesRedefined, renamesBetween } from "./describe-edit";
import { credentialTypesOf, definitionOf } from "./imported-nodes";
import type { NodeDependencies } from "./kinds";
import { requireRoom } from "./limits";
import { followChanges, withdrawProvider } from "./mentions";
import { isToolOf, requireFreeId } from "./provider-id";
import { successionOf } from "./succession";

export interface StoreDependencies extends NodeDependencies {
  database: Database;
  announcements: Announcements;
  audit: AuditLog;
  catalog: Catalog;
  catalogs: Catalogs;
  callers: Callers;
  credentials: Credentials;
  grants: Grants;
  toolsets: Toolsets;
  versions: Versions;
}

export interface Stored {
  row: ImportRow;
  kept: Kept;
}

interface Save extends Pick<ImportRow, "kind" | "sourceUrl"> {
  /** What the change was worked out from. Left out for a new provider. */
  before?: Stored;
  kept: Kept;
  /** The preview that it uses up. */
  previewId?: string;
}

const NOBODY: Delegates = { keyHashes: [], grantIds: [] };
const MOVED = "Its provider's address or way of signing in changed. Enter its secret again.";

/** The rows of imported providers. All that is slow happens before a change's transaction. */
export class ImportStore {
  constructor(private readonly deps: StoreDependencies) {}

  async find(organizationId: string, providerId: string): Promise<Stored | undefined> {
    const row = await this.deps.database.import.findFirst({
      where: { organizationId, providerId },
    });
    return row ? { row, kept: await unpack(row) } : undefined;
  }

  async get(organizationId: string, providerId: string): Promise<Stored> {
    const stored = await this.find(organizationId, providerId);
    if (stored) return stored;
    throw new PatchbayError("not_found", "There is no imported provider with that id.");
  }

  /** A later release can bring a provider with the same id. The built-in one then has it. */
  isHidden({ providerId }: Pick<ImportRow, "providerId">): boolean {
    return this.deps.catalog.provider(providerId) !== undefined;
  }

  async save(caller: Caller, { before, kept, previewId, ...source }: Save): Promise<Stored> {
    const { organizationId } = caller;
    const { id: providerId, name, baseUrl } = kept;
    const subject = { organizationId, providerId };
    const definition = definitionOf(kept);
    const toolCount = definition.tools.length;
    // An MCP server is stored first, and is asked for its tools once it has a credential.
    if (toolCount === 0 && source.kind !== "mcp")
      throw invalidArguments("No operation is taken. Take at least one.");
    if (before && this.isHidden(before.row)) {
      throw invalidArguments(`"${providerId}" is now built in. Import yours under another id.`);
    }
    const renames = renamesBetween(before?.kept, kept);
    await this.requireNotInWorkflows(subject, renames);

    const isEdit = before && !previewId;
    const row: ImportRow = {
      ...{ ...subject, ...source, name, baseUrl, toolCount, ...(await pack(kept)) },
      id: before?.row.id ?? newId(),
      revision: (before?.row.revision ?? 0) + 1,
      importedAt: isEdit ? before.row.importedAt : new Date(),
    };
    const types = await credentialTypesOf(this.deps, row, definition);
    const verb = before ? (isEdit ? "changed" : "imported_again") : "imported";
    const redefined = before ? namesRedefined(before.kept, kept) : new Set();
    const detail = describeEdit(before?.kept, kept);
    const succession = successionOf(before?.kept, kept);

    await this.change(caller, async (transaction, actor) => {
      await this.write(transaction, row, previewId);
      if (!isEdit) await transaction.importPreview.deleteMany({ where: subject });
      await withdrawApprovals(transaction, organizationId, (tool) => redefined.has(tool));
      const moved = (await findCredentials(transaction, row)).filter(
        (credential) => !types.some((type) => isOfType(credential, type)),
      );
      await transaction.credential.updateMany({
        where: { id: { in: moved.map(({ id }) => id) } },
        data: { status: "failing", statusMessage: MOVED },
      });
      const change = { action: `provider.${verb}`, target: { id: providerId, name } } as const;
      if (detail || !isEdit)
        await this.deps.audit.record(transaction, actor, { ...change, detail });
      // Its name may come to stand for another tool.
      if (renames.size > 0)
        await this.deps.announcements.removeIf(transaction, actor, (tool) => renames.has(tool));
      return followChanges(transaction, organizationId, renames, succession);
    });
    return { row, kept };
  }

  /** A later provider with the same id inherits only workflows, and what policies limit. */
  async delete(caller: Caller, row: ImportRow): Promise<void> {
    const { audit, grants } = this.deps;
    const { id, organizationId, providerId, name } = row;
    await this.change(caller, async (transaction, actor) => {
      const { count } = await transaction.import.deleteMany({ where: { id } });
      if (count === 0) return NOBODY;
      await transaction.importPreview.deleteMany({ where: { organizationId, providerId } });
      const vendor = { startsWith: appPrefix(providerId) };
      await transaction.vendorApp.deleteMany({ where: { organizationId, vendor } });
      for (const target of await findCredentials(transaction, row)) {
        await transaction.credential.delete({ where: { id: target.id } });
        const change = { action: "credential.deleted", target, detail: target.type } as const;
        if (!target.privateToId) await audit.record(transaction, actor, change);
      }
      const target = { id: providerId, name };
      await audit.record(transaction, actor, { action: "provider.deleted", target });
      // Whatever has its id now means the built-in provider.
      if (this.isHidden(row)) return NOBODY;

      const isOwn = (tool: string): boolean =>
        isToolOf(providerId, tool) && !this.deps.catalog.node(tool);
      await withdrawApprovals(transaction, organizationId, isOwn);
      await this.deps.announcements.removeIf(transaction, actor, isOwn);
      const reason = "Its provider was deleted";
      const ended = await grants.revokeAll(transaction, actor, `/${providerId}/mcp`, reason);
      const gone = { providerId, isTool: isOwn };
      const { keyHashes, grantIds } = await withdrawProvider(transaction, organizationId, gone);
      return { keyHashes, grantIds: [...grantIds, ...ended] };
    });
  }

  private async write(transaction: Transaction, row: ImportRow, previewId?: string): Promise<void> {
    const { id, organizationId, revision } = row;
    const others = await transaction.import.findMany({
      where: { organizationId, id: { not: id } },
      select: { providerId: true, toolCount: true, bytes: true },
    });
    if (previewId && !(await transaction.importPreview.count({ where: { id: previewId } }))) {
      throw overtaken();
    }
    requireRoom([...others, row]);
    if (revision === 1) {
      const imported = others.map(({ providerId }) => providerId);
      requireFreeId(row.providerId, this.deps.catalog, imported);
      await transaction.import.create({ data: row, select: { id: true } });
      return;
    }
    const where = { id, revision: revision - 1 };
    const { count } = await transaction.import.updateMany({ where, data: row });
    if (count === 0) throw overtaken();
  }

  /** A workflow's versions never change, so its steps cannot follow a tool to its new name. */
  private async requireNotInWorkflows(
    subject: Pick<ImportRow, "organizationId" | "providerId">,
    renames: Map<string, string>,
  ): Promise<void> {
    if (renames.size === 0) return;
    for (const { name, tools } of await findWorkflows(this.deps, subject)) {
      const used = tools.find((tool) => renames.has(tool));
      if (!used) continue;
      throw invalidArguments(
        `The workflow "${name}" runs ${used}. Keep that name, or remove the step first.`,
      );
    }
  }

  private async change(
    caller: Caller,
    apply: (transaction: Transaction, actor: Caller) => Promise<Delegates>,
  ): Promise<void> {
    const { database, callers, catalogs, credentials, toolsets } = this.deps;
    const request = { caller, permission: "import providers" } as const;
    const delegates = await changeOrganization(database, request, apply);
    await Promise.all([
      callers.forget(delegates),
      ...[catalogs, credentials, toolsets].map((cache) => cache.forget(caller.organizationId)),
    ]);
  }
}

/** They lapse, so that a call or a run that waits for one ends as it does after a day. */
async function withdrawApprovals(
  transaction: Transaction,
  organizationId: string,
  isGone: (tool: string) => boolean,
): Promise<void> {
  const where = { organizationId, digest: { not: null } };
  const rows = await transaction.approval.findMany({
    where,
    select: { tool: true },
    distinct: "tool",
  });
  const tool = { in: rows.map((row) => row.tool).filter(isGone) };
  const data = { digest: null, expiresAt: new Date() };
  await transaction.approval.updateMany({ where: { ...where, tool }, data });
}

function overtaken(): PatchbayError {
  return invalidArguments("Someone else changed this provider meanwhile. Look at it again.");
}
