import { setMaxListeners } from "node:events";
import { storeCaller } from "@/lib/access/callers";
import { SHUT_DOWN } from "@/lib/calls/admit";
import type { Call, CallServices, Outcome } from "@/lib/calls/call";
import { makesFiles } from "@/lib/calls/file-fields";
import { noteStatus } from "@/lib/calls/note-status";
import { endingOf, rowOf, STILL_RUNNING } from "@/lib/calls/record";
import { referenceTo } from "@/lib/credentials/reference";
import { PatchbayError } from "@/lib/infra/errors";
import { timeOfId } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import { DueWork, leaseEnd } from "@/lib/infra/queue/due-work";
import { currentScope } from "@/lib/infra/telemetry/scope";
import { tracedApart } from "@/lib/infra/telemetry/spans";
import { outlastOutage } from "@/lib/infra/watchdog";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Job } from "./job-store";
import { advance, INTERRUPTED, type Next, start } from "./steps";

const SLOW_NODE_MS = 10 * 60_000;

/** Carries jobs from step to step. The database says what is due, and the queue makes it prompt. */
export class JobRunner {
  private readonly work: DueWork;
  private readonly stopping = new AbortController();

  constructor(private readonly services: CallServices) {
    this.work = new DueWork(services, "job", (id) => this.resume(id));
    setMaxListeners(0, this.stopping.signal);
  }

  /** No client's leaving stops a job. Only Patchbay's own end does. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Stores an admitted call as a job, then starts it. `release` frees its slot. */
  async begin(call: Call, node: ToolNode, input: JsonObject, release: () => void): Promise<void> {
    const { id, caller, account, source, isPrivate = false } = call;
    if (makesFiles(node)) await this.services.files.requireSpareRoom(caller);
    const job: Job = {
      id,
      organizationId: caller.organizationId,
      stage: "starting",
      dueAt: leaseEnd(),
      details: {
        tool: node.name,
        source,
        caller: { ...storeCaller(caller), userId: caller.userId },
        references: account ? { [account.type]: referenceTo(account.id) } : {},
        isPrivate,
        approved: call.approved,
        runId: call.step?.runId,
        requestId: call.requestId,
        traceparent: currentScope()?.span?.traceparent,
        input,
        polls: 0,
        failuresInARow: 0,
      },
    };
    await this.services.jobs.create(job, rowOf(call, STILL_RUNNING));

    const isSlow = node.slow || node.slowWith;
    const deadline = Math.max(call.deadline, isSlow ? performance.now() + SLOW_NODE_MS : 0);
    const detached = { ...call, signal: this.signal, finishWrites: false, deadline };
    void this.work.occupy(id, async () => {
      const next = await this.withLease(job, () => start(this.services, detached, job)).finally(
        release,
      );
      // It may have opened a private file.
      job.details.isPrivate = detached.isPrivate === true;
      noteStatus(this.services, detached, "outcome" in next ? next.outcome : undefined);
      await this.settle(job, next);
    });
    call.isJob = true;
  }

  /** From now on, this process polls jobs too. It always starts its own. */
  takeWork(): void {
    this.work.takeWork();
  }

  /** Enqueues the jobs that are due, now and from then on: those of a process that stopped, too. */
  keepResuming(): Promise<void> {
    return this.work.keepSweeping(async () => {
      for (const { id, dueAt } of await this.services.jobs.due())
        this.work.enqueue(id, Number(dueAt));
    });
  }

  /** Begins no further step, and gives those under way as long as a call may take. */
  async close(): Promise<void> {
    const patience = setTimeout(
      () => this.stopping.abort(SHUT_DOWN),
      this.services.config.callTimeoutMs,
    );
    await this.work.close();
    clearTimeout(patience);
  }

  private async resume(id: string): Promise<void> {
    const { jobs } = this.services;
    const job = await jobs.claim(id);
    if (!job) return;
    if (job.stage === "ended") return jobs.delete(id);
    if (job.stage !== "waiting") return this.settle(job, { outcome: { error: INTERRUPTED } });

    const beforePublishing = async (): Promise<void> => {
      if (await jobs.isCalledOff(job)) {
        throw new PatchbayError("forbidden", "Its run was cancelled or deleted.");
      }
      const isOurs = await jobs.save({ ...job, stage: "publishing", dueAt: leaseEnd() }, "waiting");
      if (!isOurs) throw new Error("Another process is publishing this job");
      job.stage = "publishing";
    };
    const step = (): Promise<Next> => advance(this.services, job, this.signal, beforePublishing);
    await this.settle(job, await this.withLease(job, step));
  }

  private async settle(job: Job, next: Next): Promise<void> {
    const { jobs, pubsub } = this.services;
    if ("outcome" in next) {
      await this.end(job, next.outcome);
    } else {
      const details = { ...job.details, ...next.remember };
      const dueAt = new Date(Date.now() + next.waitMs);
      await outlastOutage(() => jobs.save({ ...job, stage: "waiting", dueAt, details }, job.stage));
      this.work.enqueue(job.id, Number(dueAt));
    }
    await pubsub.publish("jobs", job.id);
  }

  private async end(job: Job, outcome: Outcome): Promise<void> {
    const { jobs, counters, metrics } = this.services;
    const ending =
      "error" in outcome
        ? { code: outcome.error.code, message: outcome.error.message }
        : { result: outcome.result };
    const details = { ...job.details, input: {}, state: undefined, ending };
    const durationMs = Date.now() - timeOfId(job.id).getTime();
    const privateToId = details.isPrivate ? details.caller.userId : null;
    const row = { ...endingOf(outcome, "failed"), durationMs, privateToId };
    if (await outlastOutage(() => jobs.end({ ...job, details }, job.stage, row))) {
      counters.count({ ...row, organizationId: job.organizationId, tool: details.tool });
      metrics?.countCall({ ...row, tool: details.tool });
    }
  }

  private withLease({ id, details }: Job, step: () => Promise<Next>): Promise<Next> {
    const { jobs, tracer } = this.services;
    const attributes = { "patchbay.call.id": id };
    const span = { name: `job ${details.tool}`, attributes, continues: details };
    return tracedApart(tracer, span, async (span) => {
      const next = await this.work.withLease(() => jobs.renewLease(id), step);
      if ("outcome" in next && "error" in next.outcome) span?.fail(next.outcome.error.code);
      return next;
    });
  }
}
