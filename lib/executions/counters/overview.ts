import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import type { Config } from "@/lib/infra/config";
import type { Database } from "@/lib/infra/database/database";
import { choice } from "@/lib/nodes/fields";
import type { CallCounters } from "./call-counters";
import {
  busyToolSchema,
  figuresSchema,
  pointSchema,
  readBusiestTools,
  readSeries,
} from "./figures";
import { firstStepsSchema, readFirstSteps } from "./first-steps";
import { periodAt, RANGES, type Range } from "./periods";

export const overviewSchema = Type.Object({
  span: choice(["hour", "day"], { description: "What one point covers. Days are in UTC." }),
  historyDays: Type.Integer({ description: "Calls older than this are no longer counted." }),
  totals: figuresSchema,
  series: Type.Array(pointSchema, { description: "Oldest first, with no gaps." }),
  busiestTools: Type.Array(busyToolSchema),
  steps: firstStepsSchema,
});

export type OverviewReport = Static<typeof overviewSchema>;

/** How an organization is doing. It reads counters only, so the size of history does not matter. */
export class Overview {
  constructor(
    private readonly services: { config: Config; database: Database; counters: CallCounters },
  ) {}

  async read(caller: Caller, range: Range): Promise<OverviewReport> {
    const { config, database, counters } = this.services;
    await counters.flush();

    const { organizationId } = caller;
    const { span, length } = RANGES[range];
    const last = periodAt(span, Date.now());
    const periods = { organizationId, span, first: last - length + 1, last };
    const [figures, busiestTools, steps, organization] = await Promise.all([
      readSeries(database, periods),
      readBusiestTools(database, periods),
      readFirstSteps(database, caller),
      database.organization.findUnique({ where: { id: organizationId } }),
    ]);
    const historyDays = organization?.historyDays ?? config.historyDays;
    return { span, historyDays, ...figures, busiestTools, steps };
  }
}
