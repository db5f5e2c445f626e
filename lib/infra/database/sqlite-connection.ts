import { setTimeout as sleep } from "node:timers/promises";
import Connection from "libsql";
import { LRUCache } from "lru-cache";
import { UnavailableError } from "@/lib/infra/errors";
import { fullDisk, isFullDisk } from "@/lib/infra/full-disk";
import { BUSY_TIMEOUT_MS } from "./sqlite-file";

export type Value = string | number | bigint | Uint8Array | null;

export interface Result {
  columns: string[];
  columnTypes: string[];
  rows: Value[][];
  rowsAffected: number;
}

interface Prepared extends Pick<Result, "columns" | "columnTypes"> {
  statement: Connection.Statement;
}

/** A statement keeps the values that it last ran with, so they count towards its size. */
const CACHE = { max: 256, maxSize: 2 * 1024 * 1024, maxEntrySize: 256 * 1024 };
const RETRY_MS = 2;
const LOCKED = "Patchbay's database is locked by another program. Try again shortly.";

/**
 * Keeps its statements prepared. A full disk, or a lock that another program does not give up, is an
 * outage, which callers are told of and runs wait out.
 */
export class SqliteConnection {
  private readonly connection: Connection.Database;
  private readonly statements = new LRUCache<string, Prepared>(CACHE);

  constructor(file: string, busyTimeoutMs: number) {
    this.connection = new Connection(file, { timeout: busyTimeoutMs });
  }

  get inTransaction(): boolean {
    return this.connection.inTransaction;
  }

  script(sql: string): void {
    namingOutages(() => this.connection.exec(sql));
  }

  execute(sql: string, values: Value[] = []): Result {
    return this.use(sql, values, ({ statement, columns, columnTypes }) => {
      const yieldsRows = columns.length > 0;
      const rows = yieldsRows ? (statement.all(values) as Value[][]) : [];
      const rowsAffected = yieldsRows ? 0 : statement.run(values).changes;
      return { columns, columnTypes, rows, rowsAffected };
    });
  }

  executeForEach(sql: string, rows: Value[][]): void {
    this.use(sql, rows.at(-1) ?? [], ({ statement }) => {
      for (const values of rows) statement.run(values);
    });
  }

  /**
   * Every write takes the lock this way first. A deferred transaction fails without waiting if
   * another process writes after its first read. And a statement that gave up waiting stays open,
   * so that no later write on its connection would be committed.
   */
  begin(): void {
    this.script("BEGIN IMMEDIATE");
  }

  commit(): void {
    try {
      this.script("COMMIT");
    } finally {
      this.rollBack();
    }
  }

  /** After some errors, SQLite has done so already. */
  rollBack(): void {
    if (this.inTransaction) this.script("ROLLBACK");
  }

  write<Outcome>(work: () => Outcome): Outcome {
    this.begin();
    try {
      const outcome = work();
      this.commit();
      return outcome;
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }

  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private use<Outcome>(sql: string, kept: Value[], run: (prepared: Prepared) => Outcome): Outcome {
    return namingOutages(() => {
      const prepared = this.statements.get(sql) ?? this.prepare(sql);
      // One that fails is not reset, so it must not be used again.
      this.statements.delete(sql);
      const outcome = run(prepared);
      this.statements.set(sql, prepared, { size: kept.reduce(addSize, sql.length) });
      return outcome;
    });
  }

  private prepare(sql: string): Prepared {
    const statement = this.connection.prepare(sql);
    const columns = statement.columns();
    return {
      statement: columns.length > 0 ? statement.raw() : statement,
      columns: columns.map(({ name }) => name),
      columnTypes: columns.map(({ type }) => type ?? ""),
    };
  }
}

/** Waits for another's write lock without holding up this thread. */
export async function whenFree<Outcome>(work: () => Outcome): Promise<Outcome> {
  const deadline = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy((error as Error).cause) || performance.now() > deadline) throw error;
      await sleep(RETRY_MS);
    }
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Connection.SqliteError && error.code.startsWith("SQLITE_BUSY");
}

function addSize(size: number, value: Value): number {
  return size + (typeof value === "string" || value instanceof Uint8Array ? value.length : 8);
}

function namingOutages<Outcome>(work: () => Outcome): Outcome {
  try {
    return work();
  } catch (error) {
    if (isBusy(error)) throw new UnavailableError(LOCKED, { cause: error });
    throw isFullDisk(error) ? fullDisk(error) : error;
  }
}
