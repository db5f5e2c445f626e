import type { Caller } from "@/lib/access/caller";
import type { CallResult, StepOfRun } from "@/lib/calls/call";
import { INTERRUPTED } from "@/lib/calls/jobs/steps";
import { type ErrorCode, isOutage, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { runsAsJob, type ToolNode } from "@/lib/nodes/provider";
import type { Step } from "@/lib/workflows/definition";
import { fillStep } from "@/lib/workflows/language/fill-step";
import { fieldsLeftToModel } from "@/lib/workflows/language/model-fields";
import { type Entry, type Wait, wasSent } from "./entries";
import type { Item } from "./items";
import { prepareArguments } from "./prepare-arguments";
import type { RunContext } from "./run-context";
import { entryOf, passThrough } from "./step-result";

/** The pipeline reports these only if nothing was changed, so trying again is safe. */
const PASSING_FAULTS: ErrorCode[] = ["upstream_error", "timeout", "rate_limited", "unavailable"];
const DEFAULT_RETRY_DELAY_SECONDS = 2;
const MAX_RETRY_DELAY_SECONDS = 6 * 3600;
/** Most jobs end this soon. One that does not is looked at now and then. */
const JOB_WATCH_MS = 45_000;
const JOB_POLL_MS = 5000;

type Failure = NonNullable<Entry["error"]> & { retryAfterSeconds?: number };

/** Takes one item through one step, a move at a time. */
export class ItemAttempts {
  private arguments: JsonObject | undefined;
  private written: JsonObject | undefined;
  private watchMs = 0;

  constructor(
    private readonly run: RunContext,
    private readonly step: Step,
    private readonly node: ToolNode,
    private readonly item: Item,
  ) {}

  /** The item's next entry, once any wait is over. Undefined if the run stopped first. */
  async next(last: Entry | undefined): Promise<Entry | undefined> {
    this.written = last?.written;
    const entry = await this.move(last);
    return entry && this.written ? { ...entry, written: this.written } : entry;
  }

  private async move(last: Entry | undefined): Promise<Entry | undefined> {
    if (last?.wait?.reason === "sleep") return passThrough(this.item);
    if (!last || !wasSent(last)) return this.send(last ?? {});
    return runsAsJob(this.node) ? this.collect(last) : this.fail(last, INTERRUPTED);
  }

  private async send({ failures = 0 }: Partial<Entry>): Promise<Entry | undefined> {
    const { run, step, node, item } = this;
    const { signal } = run;
    const caller = await run.caller();
    try {
      this.arguments ??= prepareArguments({ step, node, item });
    } catch (error) {
      if (!(error instanceof PatchbayError)) throw error;
      return signal.aborted ? undefined : this.fail({ failures }, error);
    }
    if (!this.written && fieldsLeftToModel(step, node).length > 0)
      return this.fill(caller, failures);

    const progress: Pick<Entry, "failures" | "callId"> = { failures };
    const stepOfRun = this.stepOfRun(caller, progress);
    const outcome = await run.services.pipeline.call(
      { caller, source: "workflow", tool: node, signal, finishWrites: true, step: stepOfRun },
      { ...this.arguments, ...this.written },
    );

    if ("result" in outcome) {
      if (!outcome.result.job) return { ...progress, ...entryOf(node, item, outcome.result) };
      this.watchMs = JOB_WATCH_MS;
      return waiting(progress, "job", 0);
    }
    if (outcome.awaits) {
      const { id, expiresAt } = outcome.awaits;
      const approval = { id, runId: run.id };
      const wait = { reason: "approval", until: expiresAt.getTime(), approval } as const;
      return { ...progress, status: "waiting", wait };
    }
    if (signal.aborted && node.hints.readOnly) return;
    const wasPutOff =
      isOutage(outcome.error) || (progress.callId === undefined && !node.workflowOnly);
    if (wasPutOff) return waiting(progress, "limit", (outcome.error.retryAfterSeconds ?? 0) * 1000);
    return this.fail(progress, outcome.error);
  }

  /** A move of its own, so that what the model wrote is stored before anything is sent. */
  private async fill(caller: Caller, failures: number): Promise<Entry | undefined> {
    const { run, step, node, item } = this;
    const { signal } = run;
    const progress: Pick<Entry, "failures" | "callId"> = { failures };
    // Asking changes nothing, so an item that is caught at it is simply asked about again.
    const asking = { ...this.stepOfRun(caller, progress), beforeSending: async () => {} };
    try {
      const asker = { caller, source: "workflow", signal, step: asking } as const;
      const written = await fillStep(run.services, asker, { step, node, item });
      return { status: "written", callId: progress.callId, written };
    } catch (error) {
      if (!(error instanceof PatchbayError)) throw error;
      if (signal.aborted) return;
      const wasPutOff =
        isOutage(error) || (error.code === "rate_limited" && progress.callId === undefined);
      if (wasPutOff) return waiting(progress, "limit", (error.retryAfterSeconds ?? 0) * 1000);
      return this.fail(progress, error);
    }
  }

  /** It fills in `progress.callId` if the call gets a row in history. */
  private stepOfRun(caller: Caller, progress: Pick<Entry, "failures" | "callId">): StepOfRun {
    const { run, step, node, item, written } = this;
    const seconds = step.settings?.timeoutSeconds;
    return {
      runId: run.id,
      attempt: `${step.id}/${item.key}/${progress.failures}`,
      timeoutMs: seconds ? seconds * 1000 : run.services.config.callTimeoutMs,
      isPrivate: run.journal.isPrivate,
      async beforeSending(callId) {
        if (node.hints.readOnly && !runsAsJob(node)) return;
        await run.journal.add(step.id, item.key, {
          ...progress,
          status: "sending",
          callId,
          written,
        });
      },
      afterCall(call) {
        progress.callId = call.id;
        if (call.isPrivate) run.journal.makePrivateTo(caller.userId);
      },
    };
  }

  /** A job has its call's id, so it is found even if its handle was never stored. */
  private async collect({ failures, callId = "" }: Entry): Promise<Entry | undefined> {
    const { services, signal, journal } = this.run;
    const progress = { failures, callId };
    const job = await services.pipeline.watcher.watch(callId, this.watchMs, signal);
    this.watchMs = 0;
    if (!job) return this.fail(progress, INTERRUPTED);
    if (!job.ending) return waiting(progress, "job", JOB_POLL_MS);

    if (job.isPrivate) journal.makePrivateTo(job.caller.userId);
    if ("result" in job.ending) {
      return { ...progress, ...entryOf(this.node, this.item, job.ending.result as CallResult) };
    }
    // The run that this one retries left it behind, and it came to nothing.
    const isToRepeat = job.runId !== this.run.id && job.ending.code !== "outcome_unknown";
    return isToRepeat ? this.send({ failures }) : this.fail(progress, job.ending);
  }

  private fail({ failures = 0, callId }: Partial<Entry>, failure: Failure): Entry {
    const { retries = 0, retryDelaySeconds, continueOnError } = this.step.settings ?? {};
    const error = { code: failure.code, message: failure.message };
    if (failures < retries && PASSING_FAULTS.includes(error.code)) {
      const backOff = (retryDelaySeconds ?? DEFAULT_RETRY_DELAY_SECONDS) * 2 ** failures;
      const wanted = Math.max(backOff, failure.retryAfterSeconds ?? 0);
      const ms = Math.min(wanted, MAX_RETRY_DELAY_SECONDS) * 1000;
      return waiting({ failures: failures + 1, callId, error }, "retry", ms);
    }
    return continueOnError
      ? { status: "continued", failures, callId, error, outputs: [{ error }] }
      : { status: "failed", failures, callId, error };
  }
}

function waiting(progress: Partial<Entry>, reason: Wait["reason"], ms: number): Entry {
  return { ...progress, status: "waiting", wait: { reason, until: Date.now() + ms } };
}
