import { defineOperation, noInput, pageInput } from "@/lib/api/operation";

export const executionOperations = [
  defineOperation({
    id: "listExecutions",
    summary: "List executions",
    method: "GET",
    path: "/executions",
    permission: "see history",
    input: pageInput,
    run: ({ caller, input }, { history }) => history.list(caller, input),
  }),

  defineOperation({
    id: "getExecution",
    summary: "Get execution",
    method: "GET",
    path: "/executions/:id",
    permission: "see history",
    input: noInput,
    run: ({ caller, id }, { history }) => history.get(caller, id),
  }),
];
