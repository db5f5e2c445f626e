import type { Caller } from "@/lib/access/caller";
import type { Database, WorkflowRow } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";

/** Their runs are narrowed by whoever starts each one. */
export const STANDARD_KINDS = ["manual", "api"];

export function isStandard(kind: string): boolean {
  return STANDARD_KINDS.includes(kind);
}

export async function addStandardTriggers(
  transaction: Pick<Database, "trigger">,
  { id: workflowId, organizationId }: Pick<WorkflowRow, "id" | "organizationId">,
): Promise<void> {
  const shared = { workflowId, organizationId, enabled: true };
  await transaction.trigger.createMany({
    data: STANDARD_KINDS.map((kind) => ({ id: newId(), kind, ...shared })),
  });
}

/** The id of the trigger through which this caller starts a run. Rejects if it is off. */
export async function requireSwitchedOn(
  database: Database,
  starter: Caller,
  workflowId: string,
): Promise<string> {
  const [kind, name] = starter.kind === "user" ? ["manual", "manual"] : ["api", "API key"];
  const row = await database.trigger.findFirst({ where: { workflowId, kind } });
  if (row?.enabled) return row.id;
  const reason = row?.offReason ?? "Switch it on to start a run this way.";
  throw new PatchbayError("forbidden", `This workflow's ${name} trigger is off. ${reason}`);
}
