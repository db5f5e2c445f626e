import { setImmediate as nextTurn } from "node:timers/promises";
import type { Appender } from "@/lib/infra/database/appender";
import type { Execution } from "@/lib/infra/database/database";
import type { Log } from "@/lib/infra/log";

/** Bounds how long one commit keeps SQLite, which runs on this thread, from other work. */
const MAX_ROWS_PER_COMMIT = 64;
/** A client that gives up on a write that was done is likely to send it again. */
const MAX_WAIT_MS = 10_000;

interface Group {
  rows: Execution[];
  mayAnswer: Promise<void>;
}

/** Writes history by group commit: calls that end together share one insert and one disk sync. */
export class Recorder {
  private open: Group | undefined;
  private lastCommit: Promise<void> = Promise.resolve();

  constructor(
    private readonly appender: Appender,
    private readonly log: Log,
  ) {}

  /**
   * Resolves once the row is on disk, or the database has failed or stalled. It never rejects: the
   * caller's result matters more.
   */
  record(row: Execution): Promise<void> {
    if (!this.open || this.open.rows.length >= MAX_ROWS_PER_COMMIT) {
      const rows: Execution[] = [];
      this.lastCommit = this.commitAfter(this.lastCommit, rows);
      this.open = { rows, mayAnswer: this.unlessStalled(this.lastCommit) };
    }
    this.open.rows.push(row);
    return this.open.mayAnswer;
  }

  /** Resolves once no row is left to write. */
  idle(): Promise<void> {
    return this.lastCommit;
  }

  private unlessStalled(commit: Promise<void>): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.log.warn("History is stalled, so calls are answered before they are recorded");
        resolve();
      }, MAX_WAIT_MS);
      void commit.then(() => {
        clearTimeout(timer);
        resolve();
      });
    });
  }

  private async commitAfter(previous: Promise<void>, rows: Execution[]): Promise<void> {
    await previous;
    // While each turn of the event loop brings more calls, they join the group.
    for (let size = 0; size < rows.length; await nextTurn()) size = rows.length;
    if (this.open?.rows === rows) this.open = undefined;
    try {
      await this.appender.append("Execution", rows);
    } catch (error) {
      const calls = rows.map(({ id, tool, status }) => ({ id, tool, status }));
      this.log.error({ err: error, calls }, "Calls were answered but could not be recorded");
    }
  }
}
