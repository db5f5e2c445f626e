import { isDeepStrictEqual } from "node:util";
import type { BudgetMeter } from "@/lib/access/budget/budget-meter";
import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import type { Pauses } from "@/lib/access/pauses";
import { requireNoWayAround } from "@/lib/access/tool-policy";
import { parseReference } from "@/lib/credentials/reference";
import type { Vault } from "@/lib/credentials/vault";
import type { Digest } from "@/lib/infra/digest";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { checkDefinition, refusalOver } from "@/lib/workflows/checks/check";
import { WORKFLOW_PROVIDER } from "@/lib/workflows/published/provider";
import { requireSwitchedOn } from "@/lib/workflows/triggers/standard-triggers";
import type { Version } from "@/lib/workflows/versions";
import type { Workflows } from "@/lib/workflows/workflows";
import { readFirstItems } from "./first-items";
import { withoutTypedSecrets } from "./item-view";
import { runCaller } from "./run-caller";
import { type NewRun, RunStore, type Started } from "./run-store";
import type { Runs } from "./runs";
import { StartLimits, type StartLimitsDependencies } from "./start-limits";
import { type KeyedRequest, type RunKey, startOnce } from "./start-once";

interface Dependencies extends StartLimitsDependencies {
  vault: Vault;
  digest: Digest;
  callers: Callers;
  pauses: Pauses;
  meter: BudgetMeter;
  workflows: Workflows;
  runs: Runs;
}

export interface StartRequest {
  workflowId: string;
  /** Narrows the run. Whoever calls `start` has checked that they may start it. */
  starter: Caller;
  /** The interface or the kind of trigger, such as "rest" or "schedule". */
  source: string;
  items: JsonObject[];
  /** While a run of this workflow with the same key is kept, no second one is made. */
  uniqueKey?: string;
  key?: RunKey;
  triggerId?: string;
  /**
   * Nobody is there to read a refusal, so a workflow that cannot run is stored as a failed run,
   * with its items. They are not held to the input schema.
   */
  unattended?: boolean;
  /** The items are for the starter's person alone to read. */
  isPrivate?: boolean;
  /** Its published tool starts it, so the starter's policy on that tool has been met. */
  asTool?: boolean;
}

/** Checks that a run may start, stores it and hands it to the queue. */
export class RunStarter {
  private readonly limits: StartLimits;
  private readonly store: RunStore;

  constructor(private readonly deps: Dependencies) {
    this.limits = new StartLimits(deps);
    this.store = new RunStore(deps.database, deps.vault, this.limits);
  }

  /** The callback hands its key on to `start`, `rerun` or `retry`. */
  once(request: KeyedRequest, start: (key?: RunKey) => Promise<Started>): Promise<Started> {
    return startOnce(this.deps, request, start);
  }

  /** Starts the current version. Resolves once the run and its items are stored. */
  async start({ workflowId, items, ...request }: StartRequest): Promise<Started> {
    const version = await this.deps.workflows.current(request.starter, workflowId);
    return this.create({ ...request, version }, () => {
      const schema = request.unattended ? undefined : version.definition.inputSchema;
      return { items: readFirstItems(items, schema) };
    });
  }

  /** Starts the current version with the items that this run started with. */
  async rerun(starter: Caller, id: string, source: string, key?: RunKey): Promise<Started> {
    const run = await this.deps.runs.findReadable(starter, id);
    await requireSwitchedOn(this.deps.database, starter, run.workflowId);
    const version = await this.deps.workflows.current(starter, run.workflowId);
    const items = await this.store.firstItems(run);
    // Another version could show them, or send them elsewhere.
    const holdsSecrets = !isDeepStrictEqual(items, withoutTypedSecrets(items));
    if (holdsSecrets && (await this.deps.runs.firstStarterOf(run)) !== starter.id) {
      throw new PatchbayError(
        "forbidden",
        "Its first items hold a secret, so only whoever first started it can run them again. " +
          "Start the workflow with items of your own.",
      );
    }
    // A webhook's items were never held to the schema, so only a changed one is applied.
    const { inputSchema } = version.definition;
    const before = (await this.deps.runs.versionOf(run)).definition.inputSchema;
    const schema = isDeepStrictEqual(inputSchema, before) ? undefined : inputSchema;
    const isPrivate = run.privateToId !== null;
    return this.create({ version, starter, source, isPrivate, key }, () => ({
      items: readFirstItems(items, schema),
    }));
  }

  /** Goes on from an ended run, in its version: what succeeded is kept, and the rest is done. */
  async retry(
    starter: Caller,
    id: string,
    { source, resendUnknown, key }: { source: string; resendUnknown: boolean; key?: RunKey },
  ): Promise<Started> {
    const run = await this.deps.runs.findReadable(starter, id);
    if (run.status !== "failed" && run.status !== "cancelled") {
      throw invalidArguments(
        `Only a failed or cancelled run can be retried. This is ${run.status}.`,
      );
    }
    await requireSwitchedOn(this.deps.database, starter, run.workflowId);
    const version = await this.deps.runs.versionOf(run);
    const isPrivate = run.privateToId !== null;
    const started = await this.create(
      { version, starter, source, isPrivate, key, uniqueKey: `retry of ${id}` },
      () => ({ retryOf: run, resendUnknown }),
    );
    if (!started.isDuplicate) return started;
    throw invalidArguments(`This run was already retried, as run ${started.id}. Retry that one.`);
  }

  private async create(
    request: Omit<StartRequest, "workflowId" | "items"> & { version: Version },
    begin: () => NewRun["begin"],
  ): Promise<Started> {
    // An agent that loops must not pile up runs for later.
    if (!request.unattended) {
      this.deps.pauses.requireNotHeld(request.starter);
      this.deps.meter.requireLeft(request.starter);
    }
    await this.limits.limitRate(request);
    const run: NewRun = { ...request, isPrivate: false, begin: { items: [] } };
    try {
      if (!request.asTool) await this.requireToolPolicy(request.starter, request.version);
      run.isPrivate = await this.requireRunnable(request.starter, request.version);
    } catch (error) {
      if (!request.unattended || !(error instanceof PatchbayError)) throw error;
      run.refusal = error;
    }
    run.isPrivate ||= request.isPrivate === true;
    const started = await this.store.create({ ...run, begin: begin() });
    if (!started.isDuplicate) this.deps.runs.enqueue(started.id);
    return started;
  }

  private async requireToolPolicy(starter: Caller, { workflowId: id }: Version): Promise<void> {
    if (starter.policies.length === 0) return;
    const row = await this.deps.database.workflow.findUnique({ where: { id } });
    if (row?.toolName) requireNoWayAround(starter, WORKFLOW_PROVIDER.id, row.toolName);
  }

  /** Refuses before any step has had an effect. Answers whether a private credential is used. */
  async requireRunnable(starter: Caller, version: Version): Promise<boolean> {
    const { callers, workflows } = this.deps;
    const { definition } = version;
    const standing = await workflows.standingOf(await runCaller(callers, starter, version));
    const problems = checkDefinition(definition, standing);
    if (problems.length > 0) {
      const author = await workflows.standingOf(standing.caller.parties?.[1] ?? starter);
      const isBroken = checkDefinition(definition, author).length > 0;
      const { message } = refusalOver("The workflow cannot run.", problems);
      throw new PatchbayError(isBroken ? "invalid_arguments" : "forbidden", message);
    }
    const references = definition.steps.flatMap((step) => Object.values(step.credentials ?? {}));
    const ids = references.map(parseReference);
    return standing.usable.some(({ id, privateToId }) => privateToId && ids.includes(id));
  }
}
