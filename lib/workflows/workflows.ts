import { isDeepStrictEqual } from "node:util";
import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import { forSteps } from "@/lib/access/narrow";
import { changeOrganization, type Transaction } from "@/lib/access/organization-lock";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { Credentials } from "@/lib/credentials/credentials";
import type { Database, WorkflowRow } from "@/lib/infra/database/database";
import { type NamedPageRequest, namedPageQuery } from "@/lib/infra/database/name-filter";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { newId, timeOfId } from "@/lib/infra/ids";
import { describeSize } from "@/lib/infra/sizes";
import { checkDefinition, refusalOver, type Standing } from "./checks/check";
import { pinCredentials } from "./checks/check-credentials";
import type { Definition, Problem } from "./definition";
import type { OrganizationModel } from "./language/organization-model";
import { MAX_DEFINITION_BYTES, VERSIONS_KEPT } from "./limits";
import { toolNameFor } from "./published/tool-name";
import { type RunStatus, visibleRuns } from "./runs/run-view";
import { stepNode } from "./step-nodes";
import { addStandardTriggers } from "./triggers/standard-triggers";
import { authorOf, type Version, type Versions } from "./versions";
import {
  definitionFor,
  type VersionView,
  viewVersion,
  type WorkflowSummary,
  type WorkflowView,
} from "./workflow-view";

interface Dependencies {
  database: Database;
  audit: AuditLog;
  callers: Callers;
  catalogs: Catalogs;
  credentials: Credentials;
  model: OrganizationModel;
  versions: Versions;
}

interface SaveOptions {
  /** Saves it in spite of problems. */
  draft?: boolean;
  /** The version that was edited. The save is refused if there is a newer one. */
  baseVersion?: number;
}

export class Workflows {
  constructor(private readonly deps: Dependencies) {}

  /** The definition as this caller would save it, with its credentials pinned, and its problems. */
  async check(
    caller: Caller,
    given: Definition,
    id?: string,
  ): Promise<{ definition: Definition; problems: Problem[] }> {
    if (Buffer.byteLength(JSON.stringify(given)) > MAX_DEFINITION_BYTES) {
      const limit = describeSize(MAX_DEFINITION_BYTES);
      throw new PatchbayError("too_large", `A workflow may take up to ${limit} as JSON.`);
    }
    const standing = await this.standingOf(caller);
    const steps = given.steps.map((step) =>
      pinCredentials(step, stepNode(standing.catalog, step.node), standing.usable),
    );
    const definition = { ...given, steps };
    const problems = checkDefinition(definition, standing);
    problems.push(...(await this.checkFailureWorkflow(caller, definition, id)));
    return { definition, problems };
  }

  /** Makes a workflow or, given its id, a new version. From then on it runs as this caller. */
  async save(
    caller: Caller,
    id: string | undefined,
    given: Definition,
    { draft, baseVersion }: SaveOptions = {},
  ): Promise<WorkflowView> {
    const { audit, database, versions } = this.deps;
    const before = id ? await this.current(caller, id) : undefined;
    const { definition, problems } = await this.check(caller, given, id);
    if (problems.length > 0 && !draft) {
      throw refusalOver('It was not saved. Fix it, or save it with "draft": true.', problems);
    }
    if (before?.author.id === caller.id && isDeepStrictEqual(before.definition, definition)) {
      return this.view(caller, before, problems);
    }

    const { organizationId } = caller;
    const { name, published = false } = definition;
    const saved = await this.change(caller, async (transaction) => {
      const latest = id ? (await findWorkflow(transaction, caller, id)).version : 0;
      if (baseVersion !== undefined && baseVersion !== latest) {
        throw invalidArguments(
          `Someone has saved version ${latest} since you opened version ${baseVersion}. Load it first.`,
        );
      }
      const ready = problems.length === 0;
      const row = {
        id: id ?? newId(),
        organizationId,
        version: latest + 1,
        name,
        published,
        ready,
        toolName: published ? await toolNameFor(transaction, { id, organizationId, name }) : null,
      };
      await transaction.workflow.upsert({ where: { id: row.id }, create: row, update: row });
      if (!id) await addStandardTriggers(transaction, row);
      await transaction.workflowVersion.create({ data: versions.toRow(row, caller, definition) });
      const action = id ? "workflow.saved" : "workflow.created";
      await audit.record(transaction, caller, {
        action,
        target: row,
        detail: `Version ${row.version}`,
      });
      return row;
    });
    if (saved.version > VERSIONS_KEPT) await deleteOldVersions(database, saved);
    return this.view(caller, await versions.read(saved), problems);
  }

  /** Saves an old version's definition as the newest, with the caller as its author. */
  async restore(caller: Caller, id: string, version: number): Promise<WorkflowView> {
    const { organizationId } = caller;
    const { definition } = await this.deps.versions.read({ id, organizationId, version });
    return this.save(caller, id, definition, { draft: true });
  }

  async delete(caller: Caller, id: string): Promise<void> {
    await this.change(caller, async (transaction) => {
      const target = await findWorkflow(transaction, caller, id);
      await transaction.workflow.delete({ where: { id } });
      await this.deps.audit.record(transaction, caller, { action: "workflow.deleted", target });
    });
  }

  /** The newest version, whole. Whatever a reader sees must come from `get`. */
  async current(scope: Pick<Caller, "organizationId">, id: string): Promise<Version> {
    return this.deps.versions.read(await findWorkflow(this.deps.database, scope, id));
  }

  async get(reader: Caller, id: string, number?: number): Promise<WorkflowView> {
    const { callers, database, versions } = this.deps;
    const row = await findWorkflow(database, reader, id);
    const version = await versions.read({ ...row, version: number ?? row.version });
    const author = await callers
      .current({ ...version.author, organizationId: row.organizationId })
      .catch((error) => (error instanceof PatchbayError ? undefined : Promise.reject(error)));
    const problems = author
      ? (await this.check(author, version.definition, id)).problems
      : [{ message: `${version.author.name} saved it, and has lost access. Save it again.` }];
    return this.view(reader, version, problems);
  }

  async list(
    reader: Caller,
    { published, ...page }: NamedPageRequest & { published?: boolean },
  ): Promise<Listing<WorkflowSummary>> {
    const where = { organizationId: reader.organizationId, published };
    const { workflow } = this.deps.database;
    const query = await namedPageQuery(where, page, (names) => workflow.findMany(names));
    const rows = await workflow.findMany(query);
    const { items, nextCursor } = toListing(rows, page, (row) => this.summarize(reader, row));
    return { items: await Promise.all(items), nextCursor };
  }

  async listVersions(reader: Caller, id: string, page: PageRequest): Promise<Listing<VersionView>> {
    const { database } = this.deps;
    await findWorkflow(database, reader, id);
    const query = { ...pageQuery({ workflowId: id }, page), omit: { sealed: true } } as const;
    const rows = await database.workflowVersion.findMany(query);
    return toListing(rows, page, (row) => viewVersion({ ...row, author: authorOf(row) }));
  }

  async standingOf(caller: Caller): Promise<Standing> {
    const { catalogs, credentials, model } = this.deps;
    return {
      catalog: await catalogs.of(caller),
      caller,
      usable: await credentials.usableBy(caller),
      modelFault: await model.whyUnavailable(forSteps(caller)),
    };
  }

  private async view(reader: Caller, version: Version, problems: Problem[]): Promise<WorkflowView> {
    const { id, toolName } = await findWorkflow(this.deps.database, reader, version.workflowId);
    const definition = definitionFor(reader, version.definition);
    return { id, ...viewVersion(version), ...definition, toolName, problems };
  }

  private async summarize(reader: Caller, row: WorkflowRow): Promise<WorkflowSummary> {
    const { id, name, published, toolName, ready } = row;
    const version = await this.deps.versions.read(row);
    const run = await this.deps.database.run.findFirst({
      where: { ...visibleRuns(reader), workflowId: id },
      orderBy: { id: "desc" },
      select: { id: true, status: true },
    });
    const lastRun = run && {
      id: run.id,
      status: run.status as RunStatus,
      startedAt: timeOfId(run.id).toISOString(),
    };
    const nodes = version.definition.steps.map(({ node }) => node);
    return { id, name, ...viewVersion(version), published, toolName, ready, nodes, lastRun };
  }

  private async checkFailureWorkflow(
    { organizationId }: Caller,
    { failureWorkflowId: id }: Definition,
    ownId?: string,
  ): Promise<Problem[]> {
    if (!id) return [];
    const exists = (await this.deps.database.workflow.count({ where: { id, organizationId } })) > 0;
    if (exists && id !== ownId) return [];
    const message = "The failure workflow must be another workflow of this organization.";
    return [{ field: "failureWorkflowId", message }];
  }

  private async change<Result>(
    caller: Caller,
    apply: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const request = { caller, permission: "build workflows" } as const;
    const result = await changeOrganization(this.deps.database, request, apply);
    await this.deps.catalogs.forget(caller.organizationId);
    return result;
  }
}

export async function findWorkflow(
  store: Pick<Transaction, "workflow">,
  { organizationId }: Pick<Caller, "organizationId">,
  id: string,
): Promise<WorkflowRow> {
  const row = await store.workflow.findFirst({ where: { id, organizationId } });
  if (row) return row;
  throw new PatchbayError("not_found", "This organization has no workflow with that id.");
}

async function deleteOldVersions(database: Database, workflow: WorkflowRow): Promise<void> {
  const workflowId = workflow.id;
  const old = { lte: workflow.version - VERSIONS_KEPT };
  const inUse = await database.run.groupBy({
    by: ["version"],
    where: { workflowId, version: old },
  });
  const number = { ...old, notIn: inUse.map(({ version }) => version) };
  await database.workflowVersion.deleteMany({ where: { workflowId, number } });
}
