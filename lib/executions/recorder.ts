import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database, Execution } from "@/lib/infra/database/database";
import type { Log } from "@/lib/infra/log";

/**
 * Fits one statement of 999 values. Prisma would split more over a transaction, and libsql leaves
 * each transaction's connection open until garbage collection.
 */
const MAX_ROWS_PER_COMMIT = 64;

interface Group {
  rows: Execution[];
  committed: Promise<void>;
}

/** Writes history by group commit: calls that end together share one insert and one disk sync. */
export class Recorder {
  private open: Group | undefined;
  private lastCommit: Promise<void> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  /** Resolves once the row is on disk. It never rejects: the caller's result matters more. */
  record(row: Execution): Promise<void> {
    if (!this.open || this.open.rows.length >= MAX_ROWS_PER_COMMIT) {
      const rows: Execution[] = [];
      this.lastCommit = this.commitAfter(this.lastCommit, rows);
      this.open = { rows, committed: this.lastCommit };
    }
    this.open.rows.push(row);
    return this.open.committed;
  }

  private async commitAfter(previous: Promise<void>, rows: Execution[]): Promise<void> {
    await previous;
    // Calls that end in this turn of the event loop still join the group.
    await nextTurn();
    if (this.open?.rows === rows) this.open = undefined;
    try {
      await this.database.execution.createMany({ data: rows });
    } catch (error) {
      const calls = rows.map(({ id, tool, status }) => ({ id, tool, status }));
      this.log.error({ err: error, calls }, "Calls were answered but could not be recorded");
    }
  }
}
