import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import { callOf } from "@/lib/calls/run";
import type { Config } from "@/lib/infra/config";
import { type ErrorCode, PatchbayError } from "@/lib/infra/errors";
import { timeOfId } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import type { CallContext } from "@/lib/nodes/call-context";
import { JobFailed, Pending } from "@/lib/nodes/job";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { ToolNode } from "@/lib/nodes/provider";
import { jsonObject } from "@/lib/workflows/definition";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import { type RunView, runStatus } from "@/lib/workflows/runs/run-view";
import type { Runs } from "@/lib/workflows/runs/runs";

/** A poll holds one of the organization's slots, so only the first waits, for a quick run's end. */
const QUICK_RUN_MS = 250;
/** A run can sleep for a year. Its job then answers with how it stands. */
const FOLLOW_MINUTES = 24 * 60;
const MAX_OUTPUT_ITEMS = 200;
const MAX_OUTPUT_BYTES = 32_000;

const resultSchema = Type.Object({
  runId: Type.String(),
  status: runStatus,
  output: Type.Array(jsonObject("An item that one of the last steps yielded.")),
  hasMore: Type.Boolean({ description: "The run has more output than fits here." }),
});

interface Started {
  id: string;
  /** Of the version that was started, which a later save does not change. */
  readingSteps: string[];
}

/** Starts a run with the arguments as its one item, and follows it as a long job. */
export function runAsJob(
  { runs, runStarter, config }: { runs: Runs; runStarter: RunStarter; config: Config },
  workflowId: string,
  readingSteps: string[],
): Pick<ToolNode, "run" | "job" | "output"> {
  async function start(input: JsonObject, context: CallContext): Promise<Started> {
    const { caller: starter, source, isPrivate } = callOf(context);
    context.writes.sent();
    try {
      const { id } = await runStarter.start({
        workflowId,
        starter,
        source,
        isPrivate,
        asTool: true,
        items: [input],
      });
      return { id, readingSteps };
    } catch (error) {
      if (!(error instanceof PatchbayError)) throw error;
      context.writes.refused();
      throw new PatchbayError(forClient(error.code), error.message, error.retryAfterSeconds);
    }
  }

  async function poll(
    context: CallContext,
    { id, readingSteps }: Started,
  ): Promise<Pending | RunView> {
    const reader = readerOf(context);
    const ageMs = Date.now() - timeOfId(id).getTime();
    const waitMs = Math.max(QUICK_RUN_MS - ageMs, 0);
    const run = await runs.follow(reader, id, { waitMs, signal: context.signal });
    if (run.status === "failed" || run.status === "cancelled") {
      const failure = await explainFailure(runs, reader, run, readingSteps);
      await keepPrivate(context, id);
      throw failure;
    }
    if (run.endedAt || ageMs > FOLLOW_MINUTES * 60_000) return run;
    const asking = run.steps.find(({ waiting }) => waiting?.reason === "approval");
    if (!asking) return new Pending(`run ${id} is ${run.status}`);
    const inbox = `${config.url}/approvals`;
    return new Pending(
      `a person must approve step "${asking.id}" of run ${id} at ${inbox} first`,
      true,
    );
  }

  async function finish(
    context: CallContext,
    { id, status }: RunView,
  ): Promise<Static<typeof resultSchema>> {
    const { items, hasMore } = await runs.output(readerOf(context), id, MAX_OUTPUT_ITEMS);
    await keepPrivate(context, id);
    const output = firstThatFit(items);
    return { runId: id, status, output, hasMore: hasMore || output.length < items.length };
  }

  /** History must not show of the call what it would not show of the run. */
  async function keepPrivate(context: CallContext, id: string): Promise<void> {
    if (await runs.isPrivate(readerOf(context), id)) callOf(context).isPrivate = true;
  }

  return {
    output: resultSchema as JsonSchema,
    run: start,
    job: {
      pollSeconds: 3,
      timeoutMinutes: FOLLOW_MINUTES + 1,
      finishWrites: false,
      poll: (_input, context, started) => poll(context, started as Started),
      finish: (_input, context, _started, run) => finish(context, run as RunView),
    },
  };
}

/** Whoever may call the tool may read the run that the call started. */
function readerOf(context: CallContext): Caller {
  return { ...callOf(context).caller, scopes: ["workflows:trigger"] };
}

/** A plain failure invites a retry, so it is reported only if no step can have changed anything. */
async function explainFailure(
  runs: Runs,
  reader: Caller,
  run: RunView,
  readingSteps: string[],
): Promise<JobFailed> {
  const step = run.steps.find(({ status }) => status === "failed")?.id;
  const failed = step
    ? await runs.listItems(reader, run.id, { step, status: "failed", limit: 1 })
    : undefined;
  const error = run.error ?? failed?.items[0]?.error;
  const ending = run.status === "cancelled" ? "was cancelled" : "failed";
  const message =
    `Run ${run.id} ${ending}${step ? ` at step "${step}"` : ""}. ${error?.message ?? ""}`.trim();

  // A step that was cut short may have left a job behind, or an outcome that was never counted.
  const wrote = run.steps.filter(
    ({ id, status, received, succeeded, unknown }) =>
      (status === "cancelled" ? received : succeeded + unknown) > 0 && !readingSteps.includes(id),
  );
  if (wrote.length === 0)
    return new JobFailed(message, forClient((error?.code ?? "upstream_error") as ErrorCode));
  const names = wrote.map(({ id }) => `"${id}"`).join(", ");
  return new JobFailed(
    `${message} What ${names} did may stand, so check before you run it again.`,
    "outcome_unknown",
  );
}

/** To a client, `not_found` means that the tool does not exist. */
function forClient(code: ErrorCode): ErrorCode {
  return code === "not_found" ? "forbidden" : code;
}

/** Always at least one, as a page keeps. */
function firstThatFit(items: JsonObject[]): JsonObject[] {
  let bytes = 0;
  return items.filter((item, index) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return index === 0 || bytes <= MAX_OUTPUT_BYTES;
  });
}
