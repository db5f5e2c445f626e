import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/lib/infra/database/database";
import { firstIdAt } from "@/lib/infra/ids";
import type { Log } from "@/lib/infra/log";

const HOUR_MS = 3_600_000;
const ROWS_PER_DELETE = 500;
const PAUSE_MS = 20;

/** Deletes calls older than `days`, now and every hour, for as long as the process lives. */
export async function keepHistoryPruned(
  database: Database,
  days: number,
  log: Log,
): Promise<never> {
  for (;;) {
    const before = firstIdAt(new Date(Date.now() - days * 24 * HOUR_MS));
    const mayBeMore = await deleteOldest(database, before).catch((error) => {
      log.error({ err: error }, "Old history could not be deleted");
      return false;
    });
    // Small deletes with pauses between them leave the database free for calls.
    await sleep(mayBeMore ? PAUSE_MS : HOUR_MS, undefined, { ref: false });
  }
}

async function deleteOldest(database: Database, before: string): Promise<boolean> {
  const boundary = await database.execution.findFirst({
    where: { id: { lt: before } },
    orderBy: { id: "asc" },
    skip: ROWS_PER_DELETE,
    select: { id: true },
  });
  await database.execution.deleteMany({ where: { id: { lt: boundary?.id ?? before } } });
  return boundary !== null;
}
