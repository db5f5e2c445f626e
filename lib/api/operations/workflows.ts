import Type from "typebox";
import { defineOperation, listOf, namedPageInput, noInput, pageInput } from "@/lib/api/operation";
import { choice } from "@/lib/nodes/fields";
import { publishInput } from "@/lib/nodes/json-schema";
import { definitionSchema, jsonObject, problemSchema } from "@/lib/workflows/definition";
import { trialResultSchema, trialSchema, tryStep } from "@/lib/workflows/runs/try-step";
import { WORKFLOW_NODES, yieldedSchema } from "@/lib/workflows/step-nodes";
import { listedWorkflowSchema } from "@/lib/workflows/triggers/trigger-view";
import { versionSchema, workflowSchema } from "@/lib/workflows/workflow-view";

const draft = Type.Boolean({
  default: false,
  description: "Saves it even with problems. It cannot run until they are fixed.",
});
const version = Type.Integer({ minimum: 1, maximum: 2 ** 31 - 1 });

export const workflowOperations = [
  defineOperation({
    id: "createWorkflow",
    summary: "Create a workflow, which runs as you",
    method: "POST",
    path: "/workflows",
    permission: "build workflows",
    input: Type.Object({ ...definitionSchema.properties, draft }),
    output: workflowSchema,
    creates: true,
    run: ({ caller, input: { draft, ...definition } }, { workflows }) =>
      workflows.save(caller, undefined, definition, { draft }),
  }),

  defineOperation({
    id: "listWorkflows",
    summary: "List workflows, newest first",
    method: "GET",
    path: "/workflows",
    permission: "see workflows",
    input: Type.Object({ ...namedPageInput.properties, published: Type.Optional(Type.Boolean()) }),
    output: listOf(listedWorkflowSchema),
    async run({ caller, input }, { workflows, triggers }) {
      const { items, nextCursor } = await workflows.list(caller, input);
      return { items: await triggers.addTo(items), nextCursor };
    },
  }),

  defineOperation({
    id: "listWorkflowNodes",
    summary: "List the nodes that only workflows have",
    method: "GET",
    path: "/workflows/nodes",
    permission: "see workflows",
    input: noInput,
    output: listOf(
      Type.Object({
        name: Type.String(),
        provider: choice(["system"]),
        title: Type.String(),
        description: Type.String(),
        inputSchema: jsonObject("Its parameters. A field with no type takes any value."),
        outputSchema: jsonObject("One item that it yields."),
      }),
    ),
    run: async () => ({
      items: WORKFLOW_NODES.map((node) => ({
        name: node.name,
        provider: "system" as const,
        title: node.title,
        description: node.description,
        inputSchema: { ...publishInput(node.input) },
        outputSchema: { ...yieldedSchema(node) },
      })),
      nextCursor: null,
    }),
  }),

  defineOperation({
    id: "checkWorkflow",
    summary: "Find a definition's problems, without saving it",
    method: "POST",
    path: "/workflows/check",
    permission: "build workflows",
    input: definitionSchema,
    output: Type.Object({ problems: Type.Array(problemSchema) }),
    run: async ({ caller, input }, { workflows }) => ({
      problems: (await workflows.check(caller, input)).problems,
    }),
  }),

  defineOperation({
    id: "testWorkflowStep",
    summary: "Really run one step once, with sample items",
    method: "POST",
    path: "/workflows/test-step",
    permission: "run tools",
    input: trialSchema,
    output: trialResultSchema,
    run: ({ caller, input, signal }, services) => tryStep(services, caller, input, signal),
  }),

  defineOperation({
    id: "getWorkflow",
    summary: "Get a workflow's current version, or an earlier one",
    method: "GET",
    path: "/workflows/:id",
    permission: "see workflows",
    input: Type.Object({ version: Type.Optional(version) }),
    output: workflowSchema,
    run: ({ caller, id, input }, { workflows }) => workflows.get(caller, id, input.version),
  }),

  defineOperation({
    id: "saveWorkflow",
    summary: "Save a new version of a workflow, which runs as you",
    method: "PUT",
    path: "/workflows/:id",
    permission: "build workflows",
    input: Type.Object({
      ...definitionSchema.properties,
      draft,
      baseVersion: Type.Optional(
        Type.Integer({ description: "The version that you edited. A newer one is not replaced." }),
      ),
    }),
    output: workflowSchema,
    run: ({ caller, id, input: { draft, baseVersion, ...definition } }, { workflows }) =>
      workflows.save(caller, id, definition, { draft, baseVersion }),
  }),

  defineOperation({
    id: "deleteWorkflow",
    summary: "Delete a workflow, with its versions and runs",
    method: "DELETE",
    path: "/workflows/:id",
    permission: "build workflows",
    input: noInput,
    run: ({ caller, id }, { triggers }) => triggers.deleteWorkflow(caller, id),
  }),

  defineOperation({
    id: "listWorkflowVersions",
    summary: "List a workflow's versions, newest first",
    method: "GET",
    path: "/workflows/:id/versions",
    permission: "see workflows",
    input: pageInput,
    output: listOf(versionSchema),
    run: ({ caller, id, input }, { workflows }) => workflows.listVersions(caller, id, input),
  }),

  defineOperation({
    id: "restoreWorkflow",
    summary: "Save an earlier version as the newest, which runs as you",
    method: "POST",
    path: "/workflows/:id/restore",
    permission: "build workflows",
    input: Type.Object({ version }),
    output: workflowSchema,
    run: ({ caller, id, input }, { workflows }) => workflows.restore(caller, id, input.version),
  }),
];
