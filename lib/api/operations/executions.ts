import Type from "typebox";
import { Download, defineOperation, listOf, noInput, pageInput } from "@/lib/api/operation";
import { executionSchema } from "@/lib/executions/execution-view";
import { EXPORT_FORMATS } from "@/lib/executions/export-formats";
import { filterSchema } from "@/lib/executions/filters";
import { choice } from "@/lib/nodes/fields";

const queryFields = {
  ...filterSchema.properties,
  payloads: Type.Boolean({ default: true, description: "False leaves out arguments and output." }),
};

export const executionOperations = [
  defineOperation({
    id: "listExecutions",
    summary: "List the calls that match every filter, newest first",
    method: "GET",
    path: "/executions",
    permission: "see history",
    input: Type.Object({ ...pageInput.properties, ...queryFields }),
    output: listOf(executionSchema),
    run: ({ caller, input, signal }, { history }) => history.list(caller, input, signal),
  }),

  defineOperation({
    id: "exportExecutions",
    summary: "Download the calls that match every filter, as CSV or JSON Lines",
    method: "GET",
    path: "/executions/export",
    permission: "see history",
    input: Type.Object({ format: choice(["csv", "jsonl"], { default: "csv" }), ...queryFields }),
    downloads: Object.values(EXPORT_FORMATS).map(({ mediaType }) => mediaType),
    async run({ currentCaller, input, signal }, { history }) {
      const format = EXPORT_FORMATS[input.format];
      return new Download(
        `patchbay-history-${new Date().toISOString().slice(0, 10)}.${input.format}`,
        `${format.mediaType}; charset=utf-8`,
        await history.export(currentCaller, input, format, signal),
      );
    },
  }),

  defineOperation({
    id: "getExecution",
    summary: "Get one call, with its arguments, output and error",
    method: "GET",
    path: "/executions/:id",
    permission: "see history",
    input: noInput,
    output: executionSchema,
    run: ({ caller, id }, { history }) => history.get(caller, id),
  }),
];
