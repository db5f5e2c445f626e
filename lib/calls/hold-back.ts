import { forRequestOf } from "@/lib/infra/telemetry/scope";
import type { ToolNode } from "@/lib/nodes/provider";
import { hold } from "./approvals/hold";
import type { Call, CallServices, Success } from "./call";
import { onceForKey } from "./idempotency";
import type { Parsed } from "./parse";
import { chooseAccount } from "./resolve";
import type { RunOnce } from "./run-once";

interface Request extends Parsed {
  call: Call;
  node: ToolNode;
  /** Why it must ask first, if it must. */
  why: string | undefined;
}

/** For a call that must ask or has an idempotency key: it is performed at most once. */
export function holdBack(
  services: CallServices,
  once: RunOnce,
  { call, node, input, references, why }: Request,
  perform: () => Promise<Success>,
): Promise<Success> {
  async function askFirst(): Promise<Success> {
    if (!why) return perform();
    const account = await chooseAccount(services, call.caller, node.provider, references);
    return hold(services, once, { call, node, input, account, why }, perform);
  }
  // The key comes first, as it is kept for longer than an approval.
  return forRequestOf(call, () =>
    call.idempotencyKey ? onceForKey(services, once, call, node, askFirst) : askFirst(),
  );
}
