import { takeSlot } from "@/lib/calls/admit";
import { authorize } from "@/lib/calls/authorize";
import { type Call, type CallServices, newCall, type Outcome } from "@/lib/calls/call";
import { check } from "@/lib/calls/check";
import { explain } from "@/lib/calls/explain";
import { find } from "@/lib/calls/find";
import { readPosition } from "@/lib/calls/fit-page";
import { resolve } from "@/lib/calls/resolve";
import { run } from "@/lib/calls/run";
import { type ErrorCode, isOutage, OUTAGE_RETRY_SECONDS, PatchbayError } from "@/lib/infra/errors";
import { timeOfId } from "@/lib/infra/ids";
import { JobFailed, type JobSteps, Pending } from "@/lib/nodes/job";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Job } from "./job-store";

const FIRST_WAIT_MS = 500;
/** With waits that double from a second, a fault has some eight minutes to pass. */
const MAX_FAILURES_IN_A_ROW = 10;
/** Waiting, or a person, can put these right. */
const MAY_PASS: ErrorCode[] = [
  "upstream_error",
  "timeout",
  "rate_limited",
  "reconnect_required",
  "credential_invalid",
  "too_large",
];

const PAUSED: Next = {
  waitMs: 5000,
  remember: { status: "waiting to publish, as the organization is paused" },
};

/** For work that was found in the middle of a write, which no process is making any more. */
export const INTERRUPTED = new PatchbayError(
  "outcome_unknown",
  "Patchbay stopped while the request was on its way. It may have been carried out, so it was " +
    "not repeated. Check before you try again.",
);

/** What a step leads to: the job's end, or a wait and what to remember until it is over. */
export type Next = { outcome: Outcome } | { waitMs: number; remember: Partial<Job["details"]> };

/** Starts the job. For a node that is only slow, that is all of it. */
export async function start(services: CallServices, call: Call, job: Job): Promise<Next> {
  const node = call.node as ToolNode;
  const { input } = job.details;
  try {
    const output = await run(services, call, node, input);
    if (node.job) return { waitMs: 0, remember: { state: output } };
    return { outcome: check(call, node, output, readPosition(node, input)) };
  } catch (error) {
    return { outcome: { error: explain(services, call, error) } };
  }
}

/**
 * Polls once, and finishes if the vendor is done. It passes the stages that a call does, so a job
 * stops when its caller loses access. `beforePublishing` throws if the write must not be made.
 */
export async function advance(
  services: CallServices,
  job: Job,
  signal: AbortSignal,
  beforePublishing: () => Promise<void>,
): Promise<Next> {
  const { tool, references, input, state } = job.details;
  const source = job.details.source as Call["source"];
  const { organizationId } = job;
  const catalog = await services.catalogs.of(job);
  const node = catalog.node(tool);
  if (!node?.job) return giveUp(undefined, `Patchbay no longer has the tool ${tool}.`);
  const steps = node.job;

  const caller = await services.callers.find({ ...job.details.caller, organizationId });
  if (!caller) return giveUp(steps, "The access of whoever started it has ended.", "forbidden");
  // A job that only fetches its result goes on: the vendor may not keep that for long.
  const mustWait = (): boolean => steps.finishWrites && services.pauses.holds(caller);
  if (mustWait()) return PAUSED;

  const call = newCall(services, { caller, source, tool, signal }, input, job.id);
  call.catalog = catalog;
  call.requestId = job.details.requestId;
  call.approved = job.details.approved;
  call.saved = [];
  const perform = (step: ToolNode["run"], readOnly: boolean): Promise<unknown> => {
    call.deadline = performance.now() + services.config.callTimeoutMs;
    const asValue = (error: unknown): unknown =>
      error instanceof JobFailed ? error : Promise.reject(error);
    const hints = { readOnly };
    return run(
      services,
      call,
      { ...node, hints, run: (...given) => step(...given).catch(asValue) },
      input,
    );
  };

  let release: (() => void) | undefined;
  let isPublishing = false;
  try {
    find(call);
    release = await takeSlot(services, call);
    await resolve(services, call, node.provider, references);
    call.isPrivate ||= job.details.isPrivate;

    let result = await perform((values, context) => steps.poll(values, context, state), true);
    if (result instanceof Pending) return keepWaiting(job, steps, call, result);
    if (!(result instanceof JobFailed)) {
      if (mustWait()) return PAUSED;
      if (steps.finishWrites) {
        // A policy may have changed since the start.
        const why = authorize(services, call, node, input);
        if (why && !call.approved) {
          throw new PatchbayError("forbidden", `${why}. Repeat the call to ask for approval.`);
        }
        await beforePublishing();
      }
      isPublishing = steps.finishWrites;
      const ready = result;
      result = await perform(
        (values, context) => steps.finish(values, context, state, ready),
        !isPublishing,
      );
    }
    if (result instanceof JobFailed) return { outcome: { error: explain(services, call, result) } };
    return { outcome: check(call, node, result, readPosition(node, input)) };
  } catch (thrown) {
    const error = explain(services, call, thrown);
    const isFinal = isPublishing && !isOutage(error);
    const next = isFinal ? { outcome: { error } } : afterFailure(job, steps, error);
    // The next try fetches them all again.
    if ("waitMs" in next)
      await Promise.allSettled(call.saved.map((row) => services.files.discard(row)));
    return next;
  } finally {
    if (call.isPrivate) job.details.isPrivate = true;
    release?.();
  }
}

function keepWaiting(job: Job, steps: JobSteps, call: Call, pending: Pending): Next {
  if (Date.now() - timeOfId(job.id).getTime() > steps.timeoutMinutes * 60_000) {
    return giveUp(steps, `It had not ended after ${steps.timeoutMinutes} minutes.`, "timeout");
  }
  const { polls } = job.details;
  const { needsPerson, state = job.details.state } = pending;
  const status = pending.status && call.scrubber.text(pending.status);
  return {
    waitMs: Math.min(FIRST_WAIT_MS * 1.5 ** polls, steps.pollSeconds * 1000),
    remember: { status, needsPerson, state, polls: polls + 1, failuresInARow: 0 },
  };
}

function afterFailure(job: Job, steps: JobSteps, error: PatchbayError): Next {
  // Not the job's own fault, so it is not counted.
  if (isOutage(error)) return { waitMs: OUTAGE_RETRY_SECONDS * 1000, remember: {} };
  const failuresInARow = job.details.failuresInARow + 1;
  if (!MAY_PASS.includes(error.code) || failuresInARow >= MAX_FAILURES_IN_A_ROW) {
    // To a client, `not_found` means that the collecting tool does not exist.
    return giveUp(steps, error.message, error.code === "not_found" ? "forbidden" : error.code);
  }
  return {
    waitMs: 1000 * Math.max(2 ** (failuresInARow - 1), error.retryAfterSeconds ?? 0),
    remember: { status: `trying again after this: ${error.message}`, failuresInARow },
  };
}

/** A plain failure invites a retry, which is harmless only if the write was still to come. */
function giveUp(steps: JobSteps | undefined, cause: string, code: ErrorCode = "internal"): Next {
  const error = steps?.finishWrites
    ? new PatchbayError(code, `The job stopped before anything was published. ${cause}`)
    : new PatchbayError(
        "outcome_unknown",
        "The job was started, but its result could not be fetched. Check at the vendor before " +
          `you start it again. The cause: ${cause}`,
      );
  return { outcome: { error } };
}
