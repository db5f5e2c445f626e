import { callerLeft } from "@/lib/calls/admit";
import type { Call, CallResult, CallServices, Success } from "@/lib/calls/call";
import { succeed } from "@/lib/calls/check";
import { collectorName, HANDLE_PREFIX } from "@/lib/catalog/job-collector";
import { Changes } from "@/lib/infra/coordination/changes";
import { invalidArguments, PatchbayError, UnavailableError } from "@/lib/infra/errors";
import type { Provider } from "@/lib/nodes/provider";
import type { Job } from "./job-store";

/** Clients give up on a call after about a minute. */
const MAX_WAIT_MS = 45_000;
const PROGRESS_EVERY_MS = 5000;

/** Lets a call wait for a job. It holds no slot meanwhile, and leaving does not stop the job. */
export class JobWatcher {
  private readonly changes: Changes;

  constructor(private readonly services: CallServices) {
    this.changes = new Changes(services.pubsub, "jobs");
  }

  /** For the call that has just become a job. */
  async awaitOwn(call: Call, provider: Provider): Promise<Success> {
    // A run stores the handle before it waits.
    if (call.step) return succeed({ items: [], job: HANDLE_PREFIX + call.id });
    return this.wait(call, provider, call.id);
  }

  /** For a later call that brings the job's handle. */
  collect(call: Call, provider: Provider, handle: string): Promise<Success> {
    call.reachedNode = true;
    return this.wait(call, provider, handle.slice(HANDLE_PREFIX.length));
  }

  /** Answers with the job's result or, once the caller has waited long enough, with its handle. */
  async wait(call: Call, provider: Provider, id: string): Promise<Success> {
    const until = Math.min(call.startedAt + MAX_WAIT_MS, call.deadline);
    for (;;) {
      const msLeft = until - performance.now();
      const change = this.changes.next(id, call.signal, Math.min(msLeft, PROGRESS_EVERY_MS));
      try {
        const { ending, needsPerson, status = "running" } = await this.read(call, provider, id);
        if (ending && "result" in ending) return succeed(ending.result as CallResult);
        if (ending) throw new PatchbayError(ending.code, ending.message);
        // Only the caller can pass that on. Whoever collects the job has heard it, and waits.
        const mustTell = needsPerson && !call.node?.collectsJobs;
        if (msLeft <= 0 || mustTell) return handle(provider, id, status);
        if (call.signal.aborted) throw callerLeft(call.signal);
        call.onProgress?.(status);
        await change.happened;
      } catch (error) {
        // A failure would invite the caller to start the job a second time.
        if (error instanceof UnavailableError && call.isJob) return handle(provider, id, "running");
        throw error;
      } finally {
        change.forget();
      }
    }
  }

  /** The job once it has ended or `maxMs` has passed. Undefined if there is no such job. */
  async watch(id: string, maxMs: number, signal: AbortSignal): Promise<Job["details"] | undefined> {
    const until = performance.now() + maxMs;
    for (;;) {
      const msLeft = until - performance.now();
      const change = this.changes.next(id, signal, Math.min(msLeft, PROGRESS_EVERY_MS));
      try {
        const details = (await this.services.jobs.find(id))?.details;
        if (!details || details.ending || msLeft <= 0 || signal.aborted) return details;
        await change.happened;
      } finally {
        change.forget();
      }
    }
  }

  private async read(call: Call, provider: Provider, id: string): Promise<Job["details"]> {
    const job = await this.services.jobs.find(id);
    const isOwn =
      job?.organizationId === call.caller.organizationId &&
      job.details.caller.id === call.caller.id &&
      call.catalog.node(job.details.tool)?.provider.id === provider.id;
    if (!isOwn) {
      throw invalidArguments(
        `You have started no ${provider.name} job with this handle. A job is kept for a day after it ends.`,
      );
    }
    call.isPrivate = job.details.isPrivate;
    return job.details;
  }
}

function handle(provider: Provider, id: string, status: string): Success {
  const job = HANDLE_PREFIX + id;
  const notice =
    `The job has not ended yet (${status}). Do not start it again: ` +
    `call ${collectorName(provider)} with this job to get its result.`;
  return succeed({ items: [], job, notice });
}
