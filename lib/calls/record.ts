import { KEYS_IN_TEXT } from "@/lib/access/api-keys";
import { REDACTED } from "@/lib/credentials/scrubber";
import type { ExecutionStatus } from "@/lib/executions/history";
import { storedPayload } from "@/lib/executions/payload";
import type { Execution } from "@/lib/infra/database/database";
import type { Call, CallServices, Outcome } from "./call";
import { toolName } from "./find";
import { maskArguments, maskText } from "./mask-arguments";
import { noteStatus } from "./note-status";

/** Resolves once the call is in history. The counters and its credential's status follow later. */
export function record(services: CallServices, call: Call, outcome: Outcome): Promise<void> {
  const { recorder, counters } = services;
  const { caller, account } = call;
  const error = "error" in outcome ? outcome.error : undefined;
  const failure: ExecutionStatus = call.reachedNode ? "failed" : "refused";
  const row: Execution = {
    id: call.id,
    organizationId: caller.organizationId,
    tool: call.node?.name ?? storable(maskText(toolName(call))),
    status: error ? failure : "succeeded",
    source: call.source,
    callerKind: caller.kind,
    callerId: caller.id,
    callerName: caller.name,
    credentialId: account?.id ?? null,
    credentialType: account?.type ?? null,
    privateToId: call.isPrivate ? caller.userId : null,
    durationMs: Math.round(performance.now() - call.startedAt),
    errorCode: error?.code ?? null,
    errorMessage: error ? storable(maskText(error.message)) : null,
    arguments: storedPayload(JSON.stringify(maskArguments(call.arguments ?? {}, call.scrubber))),
    output: "json" in outcome ? storedPayload(outcome.json.replace(KEYS_IN_TEXT, REDACTED)) : null,
  };
  counters.count(row);
  noteStatus(services, call, error, row.errorMessage);
  return recorder.record(row);
}

/** PostgreSQL refuses NUL and half a surrogate pair, and would fail the whole group over one. */
function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}
