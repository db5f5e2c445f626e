import type { Callers } from "@/lib/access/callers";
import type { Pauses } from "@/lib/access/pauses";
import type { Vault } from "@/lib/credentials/vault";
import type { Database, TriggerRow } from "@/lib/infra/database/database";
import { isOutage } from "@/lib/infra/errors";
import type { Log } from "@/lib/infra/log";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import type { Workflows } from "@/lib/workflows/workflows";
import { noteDeliveries } from "./deliveries";
import { findHolder } from "./holder";
import { itemAt, nextTimes, type Schedule } from "./schedule";
import { openSettings } from "./settings";

const PAGE = 200;

interface Dependencies {
  database: Database;
  vault: Vault;
  log: Log;
  callers: Callers;
  pauses: Pauses;
  workflows: Workflows;
  runStarter: RunStarter;
}

/** Fires schedules. Any number of processes may do so at once. */
export class Scheduler {
  constructor(private readonly deps: Dependencies) {}

  /** One that is paused or cannot be fired stays due, and is tried again the next time. */
  async fireDue(now: Date): Promise<void> {
    const { database, log, pauses } = this.deps;
    const organizationId = { notIn: pauses.organizationIds };
    for (let after: string | undefined = ""; after !== undefined; ) {
      const rows: TriggerRow[] = await database.trigger.findMany({
        where: { nextAt: { lte: now }, id: { gt: after }, organizationId },
        orderBy: { id: "asc" },
        take: PAGE,
      });
      for (const row of rows) {
        await this.fire(row, now).catch((error) => {
          // The whole turn is then tried again within seconds.
          if (isOutage(error)) throw error;
          log.error({ err: error, trigger: row.id }, "A schedule could not be fired");
        });
      }
      after = rows[PAGE - 1]?.id;
    }
  }

  /**
   * The run's unique key claims the due time, and only then is the next one stored. So neither a
   * crash in between nor a second process can lose a run or double it.
   */
  private async fire(row: TriggerRow, now: Date): Promise<void> {
    const { database, vault, runStarter } = this.deps;
    const { id, workflowId, nextAt: dueAt } = row;
    const standing = await findHolder(this.deps, row);
    if (!dueAt || !("holder" in standing)) return;

    const schedule = openSettings(vault, row) as Schedule;
    const run = await runStarter.start({
      workflowId,
      starter: standing.holder,
      source: "schedule",
      triggerId: id,
      items: [itemAt(dueAt, schedule)],
      uniqueKey: `${id} ${dueAt.toISOString()}`,
      unattended: true,
    });
    // From now, and not from the due time: all the times that were missed make this one run.
    const [nextAt] = await nextTimes(schedule, now, 1);
    await database.trigger.updateMany({ where: { id, nextAt: dueAt }, data: { nextAt } });
    if (!run.isDuplicate) {
      await noteDeliveries(database, id, [{ outcome: "started", runId: run.id }]);
    }
  }
}
