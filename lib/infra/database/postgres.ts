import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { describeError, StartupError } from "@/lib/infra/errors";
import type { Log } from "@/lib/infra/log";
import { Watchdog } from "@/lib/infra/watchdog";
import type { BesidePrisma } from "./database";
import migrations from "./generated/migrations.json";
import { PrismaClient } from "./generated/postgres/client";
import { type MigrationSession, migrate } from "./migrate";
import { createPostgresAppender } from "./postgres-appender";
import { connectToPostgres } from "./postgres-client";
import { WatchedPool } from "./postgres-pool";
import { PostgresSession } from "./postgres-session";
import { guardConnections, shareUsageLock } from "./postgres-usage-lock";
import { TRANSACTION_LIMITS } from "./transaction-limits";

const LIST_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()";

export async function openPostgres(
  connectionString: string,
  log: Log,
): Promise<PrismaClient & BesidePrisma> {
  const config = { connectionString, connectionTimeoutMillis: 10_000, keepAlive: true };
  const client = await connectToPostgres(config);
  const session: MigrationSession = {
    column: async (text) => (await client.query({ text, rowMode: "array" })).rows.flat(),
    script: (sql) => client.query(sql),
  };
  try {
    await shareUsageLock(client);
    await client.query("BEGIN");
    await client.query("SELECT pg_advisory_xact_lock(hashtext('patchbay migrations'))");
    await migrate(session, LIST_TABLES, migrations.postgres);
    await client.query("COMMIT");
    // Prisma would otherwise look in `public`, wherever the search path put the tables.
    const [schema] = await session.column("SELECT current_schema()");
    return await openPool(config, schema, await guardConnections(client), log);
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(`DATABASE_URL: cannot prepare the database: ${describeError(error)}`);
  } finally {
    await client.end();
  }
}

async function openPool(
  config: pg.ClientConfig,
  schema: string | undefined,
  onConnect: (client: pg.ClientBase) => Promise<void>,
  log: Log,
): Promise<PrismaClient & BesidePrisma> {
  const watchdog = new Watchdog("its database", log, probe, hangUp);
  const session = new PostgresSession(config, onConnect, (cause) => watchdog.lost(cause));
  const pool = new WatchedPool({ ...config, onConnect }, watchdog);

  function hangUp(): void {
    session.hangUp();
    pool.hangUp();
  }
  async function probe(): Promise<void> {
    if (await session.isWritable()) return;
    // After a failover, the address leads to the new primary only on new connections.
    hangUp();
    throw new Error("it is read-only.");
  }
  async function unlock(): Promise<void> {
    if (pool.ending) return;
    await pool.end();
    watchdog.close();
    await session.close();
  }

  await probe();
  watchdog.start();
  const adapter = new PrismaPg(pool.guarded(), { schema });
  const prisma = new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS });
  const appender = createPostgresAppender(pool, watchdog, log);
  return Object.assign(prisma, { appender, servers: session, unlock });
}
