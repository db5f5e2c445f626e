import type { Database, TriggerRow } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { Allowance, sizeOfRun } from "@/lib/workflows/allowance";
import { MAX_ITEMS_PER_STEP } from "@/lib/workflows/limits";

/** Counts a delivery's runs against what its trigger may store today. */
export async function admitDelivery(
  database: Database,
  { id }: TriggerRow,
  runs: unknown[][],
): Promise<void> {
  if (runs.length === 0) return;
  if (runs.some(({ length }) => length > MAX_ITEMS_PER_STEP)) {
    throw new PatchbayError("too_large", `A delivery takes up to ${MAX_ITEMS_PER_STEP} items.`);
  }
  const bytes = runs.reduce((sum, items) => sum + sizeOfRun(items), 0);
  await new Allowance(database, "trigger", id).spend(bytes);
}
