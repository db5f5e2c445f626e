import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import { can } from "@/lib/access/permissions";
import type { Database, TriggerRow } from "@/lib/infra/database/database";
import type { Workflows } from "@/lib/workflows/workflows";
import { holderOf } from "./trigger-view";

interface Dependencies {
  database: Database;
  callers: Callers;
  workflows: Workflows;
}

/** The caller as they stand now, if they still have access. */
export function stillCurrent(
  callers: Callers,
  { kind, id }: { kind: string; id: string },
  organizationId: string,
): Promise<Caller | undefined> {
  return callers.find({ kind: kind as Caller["kind"], id, organizationId });
}

/**
 * Whoever switched on a schedule or a webhook, and so narrows its runs. If they or the version's
 * author have lost access, as when a key expires, it switches the trigger off.
 */
export async function findHolder(
  { database, callers, workflows }: Dependencies,
  row: TriggerRow,
): Promise<{ holder: Caller } | { offReason: string | null }> {
  const stored = holderOf(row);
  if (!row.enabled || !stored) return { offReason: row.offReason };

  const { author } = await workflows.current(row, row.workflowId);
  const saver = await stillCurrent(callers, author, row.organizationId);
  const holder = await stillCurrent(callers, stored, row.organizationId);
  const authorMayRun = saver && can(saver, "build workflows");
  if (authorMayRun && holder && can(holder, "switch triggers")) return { holder };

  const offReason = authorMayRun
    ? `${stored.name} switched it on, and has lost access. Switch it on again.`
    : `${author.name} saved the workflow, and has lost access. Save it again, then switch this on.`;
  await database.trigger.updateMany({
    where: { id: row.id, enabled: true, holderId: stored.id },
    data: { enabled: false, offReason, nextAt: null },
  });
  return { offReason };
}
