import Type from "typebox";
import { defineOperation, listOf, noInput, pageInput } from "@/lib/api/operation";
import { ID_PATTERN } from "@/lib/infra/ids";
import { baseRevisionField } from "@/lib/infra/revision";
import { identifier } from "@/lib/nodes/fields";
import { jsonObject } from "@/lib/workflows/definition";
import { deliverySchema } from "@/lib/workflows/triggers/deliveries";
import { kindSchema } from "@/lib/workflows/triggers/kinds";
import {
  previewSchedule,
  previewSchema,
  scheduleSettings,
} from "@/lib/workflows/triggers/schedule";
import { triggerSchema, triggerWithSecretSchema } from "@/lib/workflows/triggers/trigger-view";

export const triggerOperations = [
  defineOperation({
    id: "listTriggerKinds",
    summary: "List the kinds of trigger, with the schemas of their settings and items",
    method: "GET",
    path: "/trigger-kinds",
    permission: "see workflows",
    input: noInput,
    output: listOf(kindSchema),
    run: async (_call, { triggers }) => ({ items: triggers.kinds.list(), nextCursor: null }),
  }),

  defineOperation({
    id: "previewSchedule",
    summary: "Put a schedule into words, and list its next times",
    method: "GET",
    path: "/schedule-preview",
    permission: "see workflows",
    input: scheduleSettings,
    output: previewSchema,
    run: ({ input }) => previewSchedule(input),
  }),

  defineOperation({
    id: "listTriggers",
    summary: "List the triggers of one workflow, or of all",
    method: "GET",
    path: "/triggers",
    permission: "see workflows",
    input: Type.Object({
      ...pageInput.properties,
      workflow: Type.Optional(
        identifier({
          title: "Workflow",
          description: "Pass a workflow's id.",
          pattern: `^${ID_PATTERN}$`,
        }),
      ),
    }),
    output: listOf(triggerSchema),
    run: ({ caller, input }, { triggers }) => triggers.list(caller, input),
  }),

  defineOperation({
    id: "getTrigger",
    summary: "Get a trigger, without its secrets",
    method: "GET",
    path: "/triggers/:id",
    permission: "see workflows",
    input: noInput,
    output: triggerSchema,
    run: ({ caller, id }, { triggers }) => triggers.get(caller, id),
  }),

  defineOperation({
    id: "createTrigger",
    summary: "Add a schedule or a webhook to a workflow",
    method: "POST",
    path: "/workflows/:id/triggers",
    permission: "build workflows",
    input: Type.Object({
      kind: identifier({ title: "Kind", description: "schedule, webhook or a provider's id." }),
      settings: jsonObject("As the kind's settingsSchema says.", {}),
      enabled: Type.Boolean({ description: "Switch it on, if it is complete.", default: true }),
    }),
    output: triggerWithSecretSchema,
    creates: true,
    run: ({ caller, id, input }, { triggers }) => triggers.create(caller, id, input),
  }),

  defineOperation({
    id: "switchTrigger",
    summary: "Switch a trigger on or off. Its runs can do no more than whoever switches it on",
    method: "POST",
    path: "/triggers/:id/switch",
    permission: "switch triggers",
    input: Type.Object({ enabled: Type.Boolean() }),
    output: triggerSchema,
    run: ({ caller, id, input }, { triggers }) => triggers.switch(caller, id, input.enabled),
  }),

  defineOperation({
    id: "updateTrigger",
    summary: "Replace a trigger's settings",
    method: "PATCH",
    path: "/triggers/:id",
    permission: "build workflows",
    input: Type.Object({
      settings: jsonObject("A secret that is left out is kept."),
      baseRevision: baseRevisionField,
    }),
    output: triggerSchema,
    run: ({ caller, id, input }, { triggers }) =>
      triggers.update(caller, id, input.settings, input.baseRevision),
  }),

  defineOperation({
    id: "replaceTriggerSecret",
    summary: "Give a webhook a new secret. The old one stops working at once",
    method: "POST",
    path: "/triggers/:id/secret",
    permission: "build workflows",
    input: noInput,
    output: triggerWithSecretSchema,
    run: ({ caller, id }, { triggers }) => triggers.replaceSecret(caller, id),
  }),

  defineOperation({
    id: "registerTrigger",
    summary: "Give a webhook's URL and secret to a vendor that takes them only through its API",
    method: "POST",
    path: "/triggers/:id/register",
    permission: "build workflows",
    input: Type.Object({ credentials: Type.Optional(jsonObject("As for a tool.")) }),
    output: triggerSchema,
    run: ({ caller, id, input }, { triggers }) => triggers.register(caller, id, input.credentials),
  }),

  defineOperation({
    id: "listDeliveries",
    summary: "List a trigger's last deliveries, newest first, and what became of each",
    method: "GET",
    path: "/triggers/:id/deliveries",
    permission: "see workflows",
    input: noInput,
    output: listOf(deliverySchema),
    run: async ({ caller, id }, { triggers }) => ({
      items: await triggers.deliveries(caller, id),
      nextCursor: null,
    }),
  }),

  defineOperation({
    id: "deleteTrigger",
    summary: "Delete a schedule or a webhook. Its runs are kept",
    method: "DELETE",
    path: "/triggers/:id",
    permission: "build workflows",
    input: noInput,
    run: ({ caller, id }, { triggers }) => triggers.delete(caller, id),
  }),
];
