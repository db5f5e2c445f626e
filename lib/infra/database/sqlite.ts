import { mkdir } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Client, Config } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import migrations from "./generated/migrations.json";
import { PrismaClient } from "./generated/sqlite/client";
import { type MigrationSession, migrate } from "./migrate";

const LIST_TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table'";

/**
 * Prisma begins deferred transactions, which fail at once, without waiting, when another process
 * writes between their first read and their first write. These take the write lock up front.
 */
class WriteLockingAdapter extends PrismaLibSql {
  override createClient(config: Config): Client {
    const client = super.createClient(config);
    const begin = client.transaction.bind(client);
    client.transaction = () => begin("write");
    return client;
  }
}

export async function openSqlite(dataDir: string): Promise<PrismaClient> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  // libsql reconnects after each transaction, which resets pragmas. It reapplies `timeout`, and
  // `synchronous = FULL` and `foreign_keys = ON` are its defaults.
  const config = { url: pathToFileURL(path.join(dataDir, "patchbay.db")).href, timeout: 10_000 };
  const adapter = new WriteLockingAdapter(config);

  const client = adapter.createClient(config);
  try {
    await applyMigrations(client);
    await client.execute("PRAGMA journal_mode = WAL");
  } finally {
    client.close();
  }
  return new PrismaClient({ adapter });
}

async function applyMigrations(client: Client): Promise<void> {
  // A migration rebuilds a table by dropping it, which must not cascade. This pragma is
  // ignored inside a transaction.
  await client.execute("PRAGMA foreign_keys = OFF");
  const transaction = await client.transaction("write");
  const session: MigrationSession = {
    column: async (sql) => (await transaction.execute(sql)).rows.map((row) => String(row[0])),
    script: (sql) => transaction.executeMultiple(sql),
  };
  try {
    await migrate(session, LIST_TABLES, migrations.sqlite);
    await transaction.commit();
  } finally {
    transaction.close();
  }
}
