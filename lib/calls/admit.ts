import { budgetOf } from "@/lib/access/caller";
import { PausedError } from "@/lib/access/pauses";
import { acquireBoth, LEASE_MS } from "@/lib/infra/coordination/semaphore";
import { isOutage, PatchbayError } from "@/lib/infra/errors";
import { runsAsJob, type ToolNode } from "@/lib/nodes/provider";
import type { Breaker } from "./breaker";
import type { Call, CallServices } from "./call";
import type { References } from "./parse";

const MAX_WAIT_MS = 10_000;

export async function limitRate(services: CallServices, call: Call): Promise<void> {
  const { config, rateLimiter, recorder } = services;
  recorder.requireWorking();
  // All the runs that a caller starts share one allowance, and leave its own calls theirs.
  const budget = budgetOf(call.caller);
  const wait = await rateLimiter.consume(call.step ? `runs:${budget}` : budget);
  if (wait > 0) {
    const limit = `The limit of ${config.callsPerMinute} calls a minute is used up.`;
    throw new PatchbayError("rate_limited", `${limit} Try again in ${wait} s.`, wait);
  }
}

/** Applies the breaker and the budget, and takes a slot. Answers with the function that frees it. */
export async function admit(
  services: CallServices,
  breaker: Breaker,
  call: Call,
  node: ToolNode,
  references: References,
): Promise<() => void> {
  const streak = breaker.streakOf(call);
  if (streak) await breaker.admit(call, streak, node, references);
  services.meter.requireLeft(call.caller);
  return await takeSlot(services, call, services.pauses.interruptFor(call.caller));
}

/** Answers with the function that frees the slot. `pause` ends the wait for one. */
export async function takeSlot(
  services: CallServices,
  call: Call,
  pause?: AbortSignal,
): Promise<() => void> {
  const { config, semaphore } = services;
  const { caller, signal, node } = call;

  // A call that waited out its whole deadline would start only to be cut off.
  const waitMs = Math.min(MAX_WAIT_MS, config.callTimeoutMs / 2);
  const slot = await (call.source === "workflow"
    ? acquireBoth(services.stepSemaphore, semaphore, caller.organizationId, waitMs, signal, pause)
    : semaphore.acquire(caller.organizationId, waitMs, signal, pause));
  if (!slot) {
    if (signal.aborted) throw callerLeft(signal);
    if (pause) services.pauses.requireNotHeld(caller);
    throw new PatchbayError(
      "rate_limited",
      `The organization has ${config.maxConcurrentCalls} calls running, and none ended within ` +
        `${waitMs / 1000} s. Try again with fewer calls at once.`,
    );
  }

  const heartbeat = setInterval(slot.renew, LEASE_MS / 3);
  const release = (): void => {
    clearInterval(heartbeat);
    signal.removeEventListener("abort", release);
    slot.release();
  };
  // A job's step goes on without its client, so it keeps its slot.
  if (!node || !runsAsJob(node)) signal.addEventListener("abort", release);
  return release;
}

/** A run's item that met a limit or an outage, or whose run stopped first, is sent later. */
export function isPutOff({ step, reachedNode, signal }: Call, error: unknown): boolean {
  if (!step || reachedNode) return false;
  if (signal.aborted || error instanceof PausedError || isOutage(error)) return true;
  return error instanceof PatchbayError && error.code === "rate_limited";
}

/** The reason with which the signal of a job's step aborts. */
export const SHUT_DOWN = new PatchbayError(
  "timeout",
  "Patchbay was shut down before the call ended.",
);

export function callerLeft({ reason }: AbortSignal): PatchbayError {
  if (reason === SHUT_DOWN) return SHUT_DOWN;
  return new PatchbayError("timeout", "The client disconnected before the call ended.");
}
