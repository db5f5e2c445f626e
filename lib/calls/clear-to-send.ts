import { requireApprovedAccount } from "./approvals/hold";
import type { Call, CallServices } from "./call";

/** Checks again what can have changed while the call waited. Past this, nothing refuses it. */
export async function clearToSend({ pauses, meter }: CallServices, call: Call): Promise<void> {
  const { caller, step } = call;
  requireApprovedAccount(call);
  pauses.requireNotHeld(caller);
  if (caller.budgets.length > 0) await meter.spend(caller);
  if (!step) return;
  await step.beforeSending(call.id);
  call.deadline = performance.now() + step.timeoutMs;
}
