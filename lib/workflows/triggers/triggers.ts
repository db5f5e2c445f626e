import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import { changeOrganization, type Transaction } from "@/lib/access/organization-lock";
import type { Permission } from "@/lib/access/permissions";
import { randomToken } from "@/lib/access/tokens";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Database, TriggerRow } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import { requireRevision } from "@/lib/infra/revision";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import type { WorkflowSummary } from "@/lib/workflows/workflow-view";
import { findWorkflow, type Workflows } from "@/lib/workflows/workflows";
import { type Delivery, listDeliveries } from "./deliveries";
import { findHolder } from "./holder";
import type { Kind, Kinds } from "./kinds";
import { type Dependencies as Registering, Registrations } from "./registrations";
import { nextTimes, type Schedule } from "./schedule";
import { openSettings, readSettings, sealSettings, whyIncomplete } from "./settings";
import { isStandard, requireSwitchedOn, STANDARD_KINDS } from "./standard-triggers";
import {
  type ListedWorkflow,
  outlineTrigger,
  type TriggerView,
  type TriggerWithSecret,
  viewTrigger,
} from "./trigger-view";

const MAX_TRIGGERS = 50;

interface Dependencies extends Registering {
  audit: AuditLog;
  callers: Callers;
  workflows: Workflows;
  runStarter: RunStarter;
}

interface NewTrigger {
  kind: string;
  settings: JsonObject;
  enabled: boolean;
}

/** Whoever switches a trigger on or changes it becomes its holder, who narrows its runs. */
export class Triggers {
  readonly kinds: Kinds;
  private readonly registrations: Registrations;

  constructor(private readonly deps: Dependencies) {
    this.kinds = deps.kinds;
    this.registrations = new Registrations(deps);
  }

  async list(
    reader: Caller,
    { workflow, ...page }: PageRequest & { workflow?: string },
  ): Promise<Listing<TriggerView>> {
    const { database } = this.deps;
    if (workflow) await findWorkflow(database, reader, workflow);
    const where = { organizationId: reader.organizationId, workflowId: workflow };
    const rows = await database.trigger.findMany(pageQuery(where, page));
    const { items, nextCursor } = toListing(rows, page, async (row) =>
      this.view(await this.asItStands(row)),
    );
    return { items: await Promise.all(items), nextCursor };
  }

  /** The workflows of a list, each with its schedules and webhooks. */
  async addTo(workflows: WorkflowSummary[]): Promise<ListedWorkflow[]> {
    const ids = workflows.map(({ id }) => id);
    const where = { workflowId: { in: ids }, kind: { notIn: STANDARD_KINDS } };
    const listed = new Map(
      workflows.map((each): [string, ListedWorkflow] => [each.id, { ...each, triggers: [] }]),
    );
    for (const stored of await this.deps.database.trigger.findMany({
      where,
      orderBy: { id: "asc" },
    })) {
      const row = await this.asItStands(stored);
      const settings = openSettings(this.deps.vault, row);
      const outline = await outlineTrigger(row, this.kinds.get(row.kind), settings);
      listed.get(row.workflowId)?.triggers.push(outline);
    }
    return [...listed.values()];
  }

  async get(reader: Caller, id: string): Promise<TriggerView> {
    return this.view(await this.asItStands(await this.find(reader, id)));
  }

  /** The id of the manual or the API key trigger, whichever is this caller's. Rejects if it is off. */
  async requireOn(starter: Caller, workflowId: string): Promise<string> {
    await findWorkflow(this.deps.database, starter, workflowId);
    return requireSwitchedOn(this.deps.database, starter, workflowId);
  }

  async deliveries(reader: Caller, id: string): Promise<Delivery[]> {
    return listDeliveries(this.deps.database, (await this.find(reader, id)).id);
  }

  /** It stays off, with the reason, if its settings or its workflow are incomplete. */
  async create(caller: Caller, workflowId: string, given: NewTrigger): Promise<TriggerWithSecret> {
    const kind = this.kinds.get(given.kind);
    const fault = await this.whyNotRunnable(caller, workflowId);
    if (isStandard(kind.id)) throw invalidArguments(`The workflow has its ${kind.id} trigger.`);

    const generated = kind.webhook?.generatedSecret;
    const secret = randomToken();
    const settings = readSettings(kind, given.settings, generated ? { [generated]: secret } : {});
    const on = await switchedOn(caller, kind, settings);
    const offReason = whyIncomplete(kind, settings) ?? fault;
    const address = { id: newId(), organizationId: caller.organizationId, kind: kind.id };
    const data = {
      ...address,
      workflowId,
      ...sealSettings(this.deps.vault, address, settings),
      ...(given.enabled && !offReason ? on : { enabled: false, offReason }),
    };
    const row = await this.change(caller, "build workflows", "added", async (transaction) => {
      await findWorkflow(transaction, caller, workflowId);
      if ((await transaction.trigger.count({ where: { workflowId } })) >= MAX_TRIGGERS) {
        throw invalidArguments(`A workflow can have ${MAX_TRIGGERS} triggers. Delete one first.`);
      }
      return transaction.trigger.create({ data });
    });
    const isUsed = generated !== undefined && settings[generated] === secret;
    return { ...(await this.view(row)), secret: isUsed ? secret : null };
  }

  async switch(caller: Caller, id: string, enabled: boolean): Promise<TriggerView> {
    const row = await this.asItStands(await this.find(caller, id));
    if (row.enabled === enabled) return this.view(row);
    if (!enabled) {
      const off = { enabled, offReason: null, nextAt: null };
      const view = await this.write(caller, "switch triggers", "switched off", row, off);
      const failure = await this.registrations.withdraw(caller, row);
      if (!failure) return view;
      const offReason = `${this.kinds.get(row.kind).name} still has its URL. ${failure.message}`;
      const where = { id, enabled };
      await this.deps.database.trigger.updateMany({ where, data: { offReason } });
      return { ...view, offReason };
    }

    const kind = this.kinds.get(row.kind);
    const settings = openSettings(this.deps.vault, row);
    if (!isStandard(kind.id)) {
      const fault = await this.whyNotRunnable(caller, row.workflowId);
      const reason = whyIncomplete(kind, settings) ?? fault;
      if (reason) throw invalidArguments(reason);
    }
    const on = await switchedOn(caller, kind, settings);
    await this.registrations.renew(caller, row);
    return this.write(caller, "switch triggers", "switched on", row, on);
  }

  /** `given` replaces the settings, except for the secrets that it leaves out. */
  async update(caller: Caller, id: string, given: JsonObject, base?: string): Promise<TriggerView> {
    const row = await this.find(caller, id);
    requireRevision(base, (await this.view(row)).revision, "trigger");
    const kind = this.kinds.get(row.kind);
    if (isStandard(kind.id)) throw invalidArguments(`The ${kind.id} trigger has no settings.`);
    const fault = await this.whyNotRunnable(caller, row.workflowId);
    const settings = readSettings(kind, given, openSettings(this.deps.vault, row));
    const on = await switchedOn(caller, kind, settings);
    const incomplete = whyIncomplete(kind, settings);
    const offReason = incomplete ?? fault ?? (row.offReason && "It is ready to be switched on.");
    return this.write(caller, "build workflows", "changed", row, {
      ...sealSettings(this.deps.vault, row, settings),
      ...(row.enabled && !incomplete ? on : { enabled: false, offReason }),
    });
  }

  async replaceSecret(caller: Caller, id: string): Promise<TriggerWithSecret> {
    const row = await this.find(caller, id);
    const name = this.kinds.get(row.kind).webhook?.generatedSecret;
    if (!name) throw invalidArguments("Patchbay makes no secret for this kind of trigger.");
    const secret = randomToken();
    const settings = { ...openSettings(this.deps.vault, row), [name]: secret };
    return { ...(await this.update(caller, id, settings)), secret };
  }

  /** Gives the vendor the URL and the secret. */
  async register(caller: Caller, id: string, credentials?: JsonObject): Promise<TriggerView> {
    const row = await this.find(caller, id);
    const account = await this.registrations.choose(caller, row, credentials);
    // Choosing the sender is as much a change as choosing the secret.
    const view = await this.update(caller, id, openSettings(this.deps.vault, row));
    await this.registrations.register(caller, row, account);
    return view;
  }

  async delete(caller: Caller, id: string): Promise<void> {
    const row = await this.change(caller, "build workflows", "deleted", async (transaction) => {
      const { kind } = await this.find(caller, id, transaction);
      if (isStandard(kind)) throw invalidArguments(`The ${kind} trigger can only be switched off.`);
      return transaction.trigger.delete({ where: { id } });
    });
    await this.registrations.withdraw(caller, row);
  }

  /** Its triggers go with it, so their vendors are told. */
  async deleteWorkflow(caller: Caller, workflowId: string): Promise<void> {
    const rows = await this.deps.database.trigger.findMany({ where: { workflowId } });
    await this.deps.workflows.delete(caller, workflowId);
    for (const row of rows) await this.registrations.withdraw(caller, row);
  }

  /** Answers why a draft cannot run yet. Rejects if it could run, but not for this caller. */
  private async whyNotRunnable(caller: Caller, workflowId: string): Promise<string | null> {
    const version = await this.deps.workflows.current(caller, workflowId);
    try {
      await this.deps.runStarter.requireRunnable(caller, version);
      return null;
    } catch (error) {
      if (error instanceof PatchbayError && error.code === "invalid_arguments") {
        return "The workflow has problems. Fix them, then switch the trigger on.";
      }
      throw error;
    }
  }

  private async write(
    caller: Caller,
    permission: Permission,
    verb: string,
    before: TriggerRow,
    data: Partial<TriggerRow>,
  ): Promise<TriggerView> {
    const { id, revision } = before;
    const row = await this.change(caller, permission, verb, async (transaction) => {
      const latest = await this.find(caller, id, transaction);
      if (latest.revision !== revision && (data.enabled || data.sealed)) {
        throw invalidArguments("Someone has just changed this trigger. Look at it and try again.");
      }
      return transaction.trigger.update({
        where: { id },
        data: { ...data, revision: { increment: 1 } },
      });
    });
    return this.view(row);
  }

  private change(
    caller: Caller,
    permission: Permission,
    verb: string,
    apply: (transaction: Transaction) => Promise<TriggerRow>,
  ): Promise<TriggerRow> {
    return changeOrganization(this.deps.database, { caller, permission }, async (transaction) => {
      const row = await apply(transaction);
      await this.deps.audit.record(transaction, caller, {
        action: `workflow.trigger_${verb.replace(" ", "_")}`,
        target: await findWorkflow(transaction, caller, row.workflowId),
        detail: `The ${this.kinds.get(row.kind).name} trigger.`,
      });
      return row;
    });
  }

  private async asItStands(row: TriggerRow): Promise<TriggerRow> {
    if (isStandard(row.kind)) return row;
    const standing = await findHolder(this.deps, row);
    return "holder" in standing ? row : { ...row, ...standing, enabled: false };
  }

  private view(row: TriggerRow): Promise<TriggerView> {
    const { config, vault } = this.deps;
    return viewTrigger(row, this.kinds.get(row.kind), openSettings(vault, row), config.url);
  }

  private async find(
    { organizationId }: Caller,
    id: string,
    store: Pick<Database, "trigger"> = this.deps.database,
  ): Promise<TriggerRow> {
    const row = await store.trigger.findFirst({ where: { id, organizationId } });
    if (row) return row;
    throw new PatchbayError("not_found", "This organization has no trigger with that id.");
  }
}

/** A schedule goes on from now: the times while it was off are not made up. */
async function switchedOn(holder: Caller, kind: Kind, settings: JsonObject) {
  const times = kind.id === "schedule" ? await nextTimes(settings as Schedule, new Date(), 1) : [];
  return {
    enabled: true,
    offReason: null,
    nextAt: times[0] ?? null,
    holderKind: holder.kind,
    holderId: holder.id,
    holderName: holder.name,
    holderUserId: holder.userId,
  };
}
