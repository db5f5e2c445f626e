import Type from "typebox";
import { defineOperation } from "@/lib/api/operation";
import { overviewSchema } from "@/lib/executions/counters/overview";
import { choice } from "@/lib/nodes/fields";

export const overviewOperations = [
  defineOperation({
    id: "getOverview",
    summary: "Get the organization's calls, failures and latency over time",
    method: "GET",
    path: "/overview",
    permission: "see everyone's history",
    input: Type.Object({
      range: choice(["24h", "7d", "30d"], {
        title: "Range",
        description: "How far to look back. It ends with the hour or the day that is under way.",
        default: "24h",
      }),
    }),
    output: overviewSchema,
    run: ({ caller, input }, { overview }) => overview.read(caller, input.range),
  }),
];
