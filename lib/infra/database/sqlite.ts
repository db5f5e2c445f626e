import { mkdir } from "node:fs/promises";
import { describeError, StartupError } from "@/lib/infra/errors";
import type { Log } from "@/lib/infra/log";
import type { Appender } from "./appender";
import type { BesidePrisma } from "./database";
import migrations from "./generated/migrations.json";
import { PrismaClient } from "./generated/sqlite/client";
import { type MigrationSession, migrate, underMaintenance } from "./migrate";
import { anotherServerRuns } from "./server-register";
import { SqliteAdapter } from "./sqlite-adapter";
import { createSqliteAppender } from "./sqlite-appender";
import { SqliteConnection, whenFree } from "./sqlite-connection";
import { BUSY_TIMEOUT_MS, createPrivately, sqliteFile } from "./sqlite-file";
import { lockDataFolder } from "./sqlite-usage-lock";
import { TRANSACTION_LIMITS } from "./transaction-limits";

const LIST_TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table'";

export async function openSqlite(dataDir: string, log: Log): Promise<PrismaClient & BesidePrisma> {
  const file = sqliteFile({ dataDir });
  let unlock: (() => void) | undefined;
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    unlock = lockDataFolder(dataDir, "shared");
    if (!unlock) throw underMaintenance();
    createPrivately(file);
    return Object.assign(await openFile(file, log), registerOf(dataDir, unlock));
  } catch (error) {
    unlock?.();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`PATCHBAY_DATA_DIR: cannot open ${file}: ${describeError(error)}`);
  }
}

/** It has room for one server, which holds a lock of its own beside the shared one. */
function registerOf(dataDir: string, unlockShared: () => void): Omit<BesidePrisma, "appender"> {
  let leave: (() => void) | undefined;
  return {
    servers: {
      async join() {
        leave = lockDataFolder(dataDir, "alone", "server.lock");
        if (leave) return;
        throw anotherServerRuns(
          `Stop it, or choose another PATCHBAY_DATA_DIR than ${dataDir}. Several servers need ` +
            "DATABASE_URL and REDIS_URL.",
        );
      },
      memberProcessIds: async () => [],
    },
    unlock() {
      leave?.();
      unlockShared();
    },
  };
}

/** `synchronous = FULL` is libsql's default. */
async function openFile(file: string, log: Log): Promise<PrismaClient & { appender: Appender }> {
  const connection = new SqliteConnection(file, BUSY_TIMEOUT_MS);
  try {
    await applyMigrations(connection);
    // This pragma ignores the busy timeout, and fails at once if another first start is writing.
    await whenFree(() => connection.script("PRAGMA journal_mode = WAL"));
    // From here on, waiting inside SQLite would stop every call. In WAL mode, no read has to.
    connection.script("PRAGMA busy_timeout = 0");
  } catch (error) {
    connection.close();
    throw error;
  }
  const adapter = new SqliteAdapter(connection);
  const appender = createSqliteAppender(file, log);
  const prisma = new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS });
  return Object.assign(prisma, { appender });
}

async function applyMigrations(connection: SqliteConnection): Promise<void> {
  const session: MigrationSession = {
    column: async (sql) => connection.execute(sql).rows.map(([value]) => String(value)),
    script: async (sql) => connection.script(sql),
  };
  // A migration rebuilds a table by dropping it, which must not cascade. This pragma is
  // ignored inside a transaction.
  connection.script("PRAGMA foreign_keys = OFF");
  connection.begin();
  try {
    await migrate(session, LIST_TABLES, migrations.sqlite);
    connection.commit();
  } finally {
    connection.rollBack();
  }
  connection.script("PRAGMA foreign_keys = ON");
}
