import type { Database, RunRow } from "@/lib/infra/database/database";
import { outlastOutage } from "@/lib/infra/watchdog";
import { Allowance, LEAST_BYTES } from "@/lib/workflows/allowance";
import type { Journal } from "./journal";

const BYTES_PER_CHARGE = 256 * 1024;

/** Counts what a run's steps store against the day's allowance of whatever started it. */
export class JournalMeter {
  private allowance: Promise<Allowance | undefined> | undefined;
  private checked: Promise<void> | undefined;
  private chargedBytes: number;

  constructor(
    private readonly database: Database,
    private readonly run: RunRow,
    private readonly journal: Journal,
  ) {
    // Its start has paid for this much, so a small run writes no count of its own.
    this.chargedBytes = run.status === "queued" ? LEAST_BYTES : 0;
  }

  /** Rejects once the allowance is passed. It asks the database at first, and then now and then. */
  requireRoom(): Promise<void> {
    if (this.checked && this.unchargedBytes < BYTES_PER_CHARGE) return this.checked;
    this.checked = this.settle().then(async () => {
      // A failure workflow may be all that tells anyone of the spent allowance.
      if (this.run.source !== "failure") await (await this.payer())?.requireNotPassed();
    });
    return this.checked;
  }

  async settle(): Promise<void> {
    const bytes = this.unchargedBytes;
    if (bytes <= 0) return;
    this.chargedBytes += bytes;
    const payer = await this.payer();
    if (payer) await outlastOutage(() => payer.charge(bytes));
  }

  private get unchargedBytes(): number {
    return this.journal.addedBytes - this.chargedBytes;
  }

  private payer(): Promise<Allowance | undefined> {
    this.allowance ??= findAllowance(this.database, this.run);
    return this.allowance;
  }
}

/** A person in the console has none. */
async function findAllowance(database: Database, run: RunRow): Promise<Allowance | undefined> {
  const { triggerId, source, starterKind, starterId: id } = run;
  // Only a schedule or a webhook is itself the source of its runs.
  if (triggerId && (await database.trigger.count({ where: { id: triggerId, kind: source } }))) {
    return new Allowance(database, "trigger", triggerId);
  }
  if (starterKind === "user") return undefined;
  if (starterKind === "grant") return new Allowance(database, "grant", id);
  const key = await database.apiKey.findUnique({ where: { id }, select: { parentId: true } });
  return new Allowance(database, "apiKey", key?.parentId ?? id);
}
