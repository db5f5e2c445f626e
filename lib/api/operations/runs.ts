import Type from "typebox";
import type { Caller } from "@/lib/access/caller";
import { defineOperation, listOf, noInput, pageInput } from "@/lib/api/operation";
import { filterSchema } from "@/lib/executions/filters";
import { ID_PATTERN } from "@/lib/infra/ids";
import { choice, identifier } from "@/lib/nodes/fields";
import { jsonObject, stepId } from "@/lib/workflows/definition";
import { itemSchema } from "@/lib/workflows/runs/item-view";
import { runSchema, runStatus } from "@/lib/workflows/runs/run-view";

const started = Type.Object({
  id: Type.String(),
  isDuplicate: Type.Boolean({ description: "A run with this key was there, and this is its id." }),
});

function sourceOf({ kind }: Caller): string {
  return kind === "user" ? "console" : "rest";
}

export const runOperations = [
  defineOperation({
    id: "startRun",
    summary: "Start a workflow's current version",
    method: "POST",
    path: "/workflows/:id/runs",
    permission: "run workflows",
    input: Type.Object({
      items: Type.Array(jsonObject("What {{trigger}} reads."), { default: [{}] }),
      key: Type.Optional(
        identifier({
          title: "Key",
          description: "Sending the same key again starts no second run.",
          maxLength: 256,
        }),
      ),
    }),
    output: started,
    starts: true,
    runsOnce: true,
    run: ({ caller, id, input, source, idempotencyKey }, { runStarter, triggers }) =>
      runStarter.once({ caller, idempotencyKey, asks: ["start", id, input] }, async (key) =>
        runStarter.start({
          triggerId: await triggers.requireOn(caller, id),
          workflowId: id,
          starter: caller,
          source: source ?? sourceOf(caller),
          items: input.items,
          uniqueKey: input.key && `${caller.id} ${input.key}`,
          key,
        }),
      ),
  }),

  defineOperation({
    id: "listRuns",
    summary: "List runs, newest first",
    method: "GET",
    path: "/runs",
    permission: "see runs",
    input: Type.Object({
      ...pageInput.properties,
      workflow: Type.Optional(
        identifier({
          title: "Workflow",
          description: "Pass a workflow's id.",
          pattern: `^${ID_PATTERN}$`,
        }),
      ),
      status: Type.Optional(runStatus),
      ...Type.Pick(filterSchema, ["caller", "from", "to"]).properties,
    }),
    output: listOf(runSchema),
    run: ({ caller, input }, { runs }) => runs.list(caller, input),
  }),

  defineOperation({
    id: "getRun",
    summary: "Get a run and how its steps stand, at once or when it has changed",
    method: "GET",
    path: "/runs/:id",
    permission: "see runs",
    input: Type.Object({
      wait: Type.Integer({
        description: "The most seconds to wait for the run to end.",
        minimum: 0,
        maximum: 45,
        default: 0,
      }),
      after: Type.Optional(Type.Integer({ description: "A later revision ends the wait too." })),
    }),
    output: runSchema,
    run: ({ caller, id, input, signal }, { runs }) =>
      runs.follow(caller, id, { waitMs: input.wait * 1000, after: input.after, signal }),
  }),

  defineOperation({
    id: "listRunItems",
    summary: "List the items of one step of a run, in order",
    method: "GET",
    path: "/runs/:id/items",
    permission: "see runs",
    input: Type.Object({
      step: stepId,
      status: Type.Optional(choice(["succeeded", "failed"])),
      limit: pageInput.properties.limit,
      cursor: Type.Optional(
        identifier({
          title: "Cursor",
          description: "Pass the nextCursor of the page before.",
          pattern: "^\\d{5,505}$",
        }),
      ),
    }),
    output: listOf(itemSchema),
    run: ({ caller, id, input }, { runs }) => runs.listItems(caller, id, input),
  }),

  defineOperation({
    id: "getRunOutput",
    summary: "Get what a run's last steps yielded",
    method: "GET",
    path: "/runs/:id/output",
    permission: "see runs",
    input: Type.Object({ limit: Type.Integer({ minimum: 1, maximum: 50_000, default: 200 }) }),
    output: Type.Object({ items: Type.Array(jsonObject("An item.")), hasMore: Type.Boolean() }),
    run: ({ caller, id, input }, { runs }) => runs.output(caller, id, input.limit),
  }),

  defineOperation({
    id: "cancelRun",
    summary: "Cancel a run. Writes under way are finished",
    method: "POST",
    path: "/runs/:id/cancel",
    permission: "run workflows",
    input: noInput,
    output: runSchema,
    run: ({ caller, id, signal }, { runs }) => runs.cancel(caller, id, signal),
  }),

  defineOperation({
    id: "rerun",
    summary: "Start the workflow's current version with this run's first items",
    method: "POST",
    path: "/runs/:id/rerun",
    permission: "run workflows",
    input: noInput,
    output: started,
    starts: true,
    runsOnce: true,
    run: ({ caller, id, idempotencyKey }, { runStarter }) =>
      runStarter.once({ caller, idempotencyKey, asks: ["rerun", id] }, (key) =>
        runStarter.rerun(caller, id, sourceOf(caller), key),
      ),
  }),

  defineOperation({
    id: "retryRun",
    summary: "Repeat only what failed or was not reached, as a new run",
    method: "POST",
    path: "/runs/:id/retry",
    permission: "run workflows",
    input: Type.Object({
      resendUnknown: Type.Boolean({
        default: false,
        description: "Also sends the outcome_unknown items, which may then be carried out twice.",
      }),
    }),
    output: started,
    starts: true,
    runsOnce: true,
    run: ({ caller, id, input, idempotencyKey }, { runStarter }) =>
      runStarter.once({ caller, idempotencyKey, asks: ["retry", id, input] }, (key) =>
        runStarter.retry(caller, id, { ...input, source: sourceOf(caller), key }),
      ),
  }),
];
