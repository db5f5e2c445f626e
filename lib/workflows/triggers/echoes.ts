import { setTimeout as sleep } from "node:timers/promises";
import type { Database, TriggerRow } from "@/lib/infra/database/database";
import { firstIdAt } from "@/lib/infra/ids";
import type { WebhookEvent } from "@/lib/nodes/webhook";
import type { EntryAddress } from "@/lib/workflows/runs/entries";

const LOOK_BACK_MS = 10 * 60_000;
/** GitHub gives a delivery ten seconds. */
const WAIT_FOR_WRITES_MS = 5000;
const LOOK_AGAIN_MS = 50;

/** Whether the event reports what a run of this same workflow has just made. */
export async function isEcho(
  database: Database,
  { organizationId, workflowId }: TriggerRow,
  { cause }: WebhookEvent,
): Promise<boolean> {
  if (!cause) return false;
  await outwaitWrites(database, organizationId, workflowId);
  const call = await database.execution.findFirst({
    where: {
      organizationId,
      tool: cause.tool,
      id: { gte: firstIdAt(new Date(Date.now() - LOOK_BACK_MS)) },
      AND: cause.outputHolds.map((contains) => ({ output: { contains } })),
    },
    select: { runId: true },
  });
  if (!call?.runId) return false;
  return (await database.run.count({ where: { id: call.runId, workflowId } })) > 0;
}

/** A vendor may report a write before it has answered it, and so before history has the call. */
async function outwaitWrites(
  database: Database,
  organizationId: string,
  workflowId: string,
): Promise<void> {
  const underWay = await database.$queryRaw<(EntryAddress & { runId: string })[]>`
    SELECT "runId", "stepId", "itemKey", "turn" FROM "RunEntry" AS sent
    WHERE "status" = 'sending' AND "runId" IN (
      SELECT "id" FROM "Run" WHERE "organizationId" = ${organizationId}
        AND "status" = 'running' AND "workflowId" = ${workflowId}
    ) AND NOT EXISTS (
      SELECT 1 FROM "RunEntry" AS later
      WHERE later."runId" = sent."runId" AND later."stepId" = sent."stepId"
        AND later."itemKey" = sent."itemKey" AND later."turn" > sent."turn"
    )`;
  const until = performance.now() + WAIT_FOR_WRITES_MS;
  for (const entry of underWay) {
    const where = { ...entry, turn: Number(entry.turn) + 1 };
    while (performance.now() < until && (await database.runEntry.count({ where })) === 0) {
      await sleep(LOOK_AGAIN_MS);
    }
  }
}
