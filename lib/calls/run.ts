import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { type CallContext, WriteLedger } from "@/lib/nodes/call-context";
import type { ToolNode } from "@/lib/nodes/provider";
import { callerLeft } from "./admit";
import type { Call, CallServices } from "./call";
import { CallFiles } from "./call-files";
import { explain } from "./explain";
import { requireAllowedInstead } from "./judge-redirect";
import { learnSecrets, refreshRefused } from "./refresh";

interface OwnContext extends CallContext {
  call: Call;
}

/** For Patchbay's own nodes, which act as their caller. */
export function callOf(context: CallContext): Call {
  return (context as OwnContext).call;
}

/** Runs the node until it ends, its deadline passes or its caller cancels. */
export async function run(
  services: CallServices,
  call: Call,
  node: ToolNode,
  input: JsonObject,
): Promise<unknown> {
  if (call.signal.aborted) throw callerLeft(call.signal);

  const controller = new AbortController();
  const deadline = { at: call.deadline };
  const files = new CallFiles(services, call, () => context);
  const context: OwnContext = {
    call,
    id: call.id,
    vendor: node.provider.name,
    publicUrl: services.config.url,
    credential: call.credential,
    refreshCredential: (refused) => refreshRefused(services, call, refused),
    readOnly: node.hints.readOnly === true,
    signal: controller.signal,
    deadline,
    files,
    network: services.network,
    writes: new WriteLedger(),
    requireAllowedInstead: (given, url) => requireAllowedInstead(call, node, input, given, url),
    // A refresh replaces the scrubber.
    scrub: (text) => call.scrubber.text(text),
    learnSecrets: (credential) => learnSecrets(call, credential),
  };

  // The call ends when it is stopped, even if the node pays its signal no heed.
  let stop: (reason: PatchbayError) => void;
  const cancel = (): void => stop(callerLeft(call.signal));
  const expire = (): void => {
    const msLeft = deadline.at - performance.now();
    if (msLeft >= 1) timer = setTimeout(expire, msLeft);
    else stop(timedOut(node, deadline.at - call.startedAt));
  };
  let timer = setTimeout(expire, deadline.at - performance.now());
  if (context.readOnly || !call.finishWrites) call.signal.addEventListener("abort", cancel);

  call.reachedNode = true;
  try {
    return await new Promise((resolve, reject) => {
      stop = reject;
      node.run(input, context).then(resolve, reject);
    });
  } catch (error) {
    call.wroteNothing = !context.writes.hasSent;
    const failure = withEffects(explain(services, call, error), context);
    // Whatever the node still has under way would otherwise outlive its slot and its deadline.
    controller.abort(failure);
    throw failure;
  } finally {
    clearTimeout(timer);
    files.release();
    call.signal.removeEventListener("abort", cancel);
  }
}

function timedOut({ provider }: ToolNode, allowedMs: number): PatchbayError {
  const seconds = Math.round(allowedMs / 1000);
  return new PatchbayError("timeout", `${provider.name} did not finish within ${seconds} s.`);
}

/** A plain failure invites a retry, so it is reported only if nothing can have been changed. */
function withEffects(error: PatchbayError, { writes }: CallContext): PatchbayError {
  if (writes.confirmed > 0) {
    const writesDone = writes.confirmed === 1 ? "1 write was" : `${writes.confirmed} writes were`;
    return new PatchbayError(
      "outcome_unknown",
      `${writesDone} carried out before this call stopped, so do not repeat it as it is. ` +
        `Check what is missing first. The cause: ${error.message}`,
    );
  }
  if (writes.inDoubt) {
    return new PatchbayError(
      "outcome_unknown",
      "The request was sent and may have been carried out, so it was not repeated. " +
        `Check before you try again. The cause: ${error.message}`,
    );
  }
  return error;
}
