import { describeError, UnavailableError } from "@/lib/infra/errors";
import type { Log } from "@/lib/infra/log";
import { outlastOutage } from "@/lib/infra/watchdog";
import type { Appender, Row } from "./appender";
import { SqliteConnection, whenFree } from "./sqlite-connection";

/**
 * Has a connection of its own, which never waits for the write lock on this thread: the lock's
 * holder may be a Prisma transaction that needs the thread to end.
 */
export function createSqliteAppender(file: string, log: Log): Appender {
  const connection = new SqliteConnection(file, 0);
  let delayed = 0;
  let outage: UnavailableError | undefined;

  function commitWhenFree(table: string, rows: Row[]): Promise<void> {
    const columns = Object.keys(rows[0] ?? {});
    const insert = `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`;
    const values = rows.map((row) => columns.map((column) => row[column] ?? null));
    return whenFree(() => connection.write(() => connection.executeForEach(insert, values)));
  }

  return {
    async append(table, rows) {
      try {
        await commitWhenFree(table, rows);
      } catch (error) {
        if (!(error instanceof UnavailableError)) throw error;
        outage = error;
        const reason = describeError(error.cause);
        if (delayed++ === 0)
          log.error({ reason }, "Calls are refused until history can be written");
        await outlastOutage(() => commitWhenFree(table, rows)).finally(() => delayed--);
        if (delayed === 0) log.info("History can be written again");
      }
    },
    outage: () => (delayed > 0 ? outage : undefined),
    close: () => connection.close(),
  };
}
