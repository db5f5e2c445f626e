import { execFile } from "node:child_process";
import { readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import Connection from "libsql";
import pg from "pg";
import { describe, expect, test, vi } from "vitest";
import { readConfig } from "@/lib/infra/config";
import { StartupError, UnavailableError } from "@/lib/infra/errors";
import {
  isClustered,
  POSTGRES_URL,
  queryPostgres,
  scratchDatabase,
  scratchStorage,
} from "@/testing/storage";
import { closeDatabase, openDatabase } from "./database";
import { requireOwnSession } from "./postgres-client";
import { SqliteConnection } from "./sqlite-connection";

async function emptyStorage() {
  const config = readConfig(await scratchStorage());
  const file = path.join(config.dataDir, "patchbay.db");

  async function query(sql: string): Promise<unknown[]> {
    if (config.databaseUrl) return queryPostgres(config.databaseUrl, sql);
    const connection = new Connection(file);
    try {
      return connection.prepare(sql).all();
    } finally {
      connection.close();
    }
  }
  const contents = () =>
    isClustered
      ? query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")
      : readFile(file, "hex");
  return { config, file, query, contents };
}

test("a write is kept when another request's transaction rolls back", async () => {
  const database = await scratchDatabase();
  let bystander: Promise<unknown> | undefined;

  const doomed = database.$transaction(async (transaction) => {
    await transaction.organization.create({ data: { id: "undone", name: "" } });
    bystander = database.organization.create({ data: { id: "kept", name: "" } }).then(String);
    for (let turn = 0; turn < 100; turn++) await nextTurn();
    throw new Error("Roll back");
  });

  await expect(doomed).rejects.toThrow("Roll back");
  await bystander;
  expect(await database.organization.findMany()).toMatchObject([{ id: "kept" }]);
});

test("another application's tables are refused untouched", async () => {
  const { config, query, contents } = await emptyStorage();
  await query("CREATE TABLE invoices (id INTEGER)");
  const before = await contents();
  await expect(openDatabase(config)).rejects.toThrow(/another application's tables \(invoices\)/);
  expect(await contents()).toEqual(before);
});

test("a newer release's database is refused untouched", async () => {
  const { config, query } = await emptyStorage();
  await query("CREATE TABLE _patchbay_migrations (name TEXT PRIMARY KEY)");
  await query("INSERT INTO _patchbay_migrations VALUES ('9999_future')");
  await expect(openDatabase(config)).rejects.toThrow(/newer Patchbay .*\(9999_future\)/);
  expect(await query("SELECT name FROM _patchbay_migrations")).toEqual([{ name: "9999_future" }]);
  await expect(query('SELECT * FROM "User"')).rejects.toThrow(/no such table|does not exist/);
});

test("processes that start at once all get a migrated database, and take turns", async () => {
  const { config, query } = await emptyStorage();
  // Each waits for the others to load, so that they reach the database together.
  const script = `
    import { readdirSync, writeFileSync } from "node:fs";
    import { closeDatabase, openDatabase } from "./lib/infra/database/database.ts";
    const config = ${JSON.stringify(config)};
    await import("./lib/infra/database/${isClustered ? "postgres" : "sqlite"}.ts");
    writeFileSync(config.dataDir + "/ready-" + process.pid, "");
    while (readdirSync(config.dataDir).length < 3) await new Promise((go) => setTimeout(go, 1));
    const database = await openDatabase(config);
    for (let round = 0; round < 10; round++) {
      await database.$transaction(async ({ organization }) => {
        const name = String(await organization.count());
        await organization.create({ data: { id: process.pid + "-" + round, name } });
      });
    }
    await closeDatabase(database);`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];

  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, args)));

  expect(await query('SELECT id FROM "Organization"')).toHaveLength(30);
}, 90_000);

test.skipIf(!POSTGRES_URL)("sessions that a pooler lends out are refused", async () => {
  const sessions = [new pg.Client(POSTGRES_URL), new pg.Client(POSTGRES_URL)];
  await Promise.all(sessions.map((session) => session.connect()));
  let turn = 0;
  const lastUsed = sessions[0];
  const inTurn = { query: (sql) => sessions[turn++ % 2].query(sql) };

  await requireOwnSession(...sessions);
  for (const pooled of [lastUsed, inTurn]) {
    await expect(requireOwnSession(pooled, pooled)).rejects.toThrow(/transaction mode/);
  }
  await Promise.all(sessions.map((session) => session.end()));
});

describe.skipIf(isClustered)("SQLite", () => {
  test("keeps its settings after a transaction", async () => {
    const database = await scratchDatabase();
    await database.$transaction([database.user.count(), database.user.count()]);

    const settings: Record<string, string> = {};
    for (const name of ["journal_mode", "synchronous", "foreign_keys"]) {
      const [row] = await database.$queryRawUnsafe<[object]>(`PRAGMA ${name}`);
      settings[name] = Object.values(row).join();
    }

    expect(settings).toEqual({
      journal_mode: "wal",
      synchronous: "2",
      foreign_keys: "1",
    });
  });

  test("waits for another program's lock without holding up the process", async () => {
    const { config, file, query } = await emptyStorage();
    const database = await openDatabase(config);
    const create = (id) => database.organization.createMany({ data: [{ id, name: "" }] });
    const other = new SqliteConnection(file, 0);

    for (const write of [() => create("a"), () => database.$transaction([create("b")])]) {
      other.begin();
      setTimeout(() => other.rollBack(), 100);
      await write();
    }

    expect(await query('SELECT id FROM "Organization"')).toEqual([{ id: "a" }, { id: "b" }]);
    await closeDatabase(database);
  });

  test("commits a write that follows one which gave up waiting for the lock", async () => {
    const { config, file, query } = await emptyStorage();
    const database = await openDatabase(config);
    const create = (id) => database.organization.createMany({ data: [{ id, name: "" }] });
    const other = new SqliteConnection(file, 0);

    other.begin();
    let now = performance.now();
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
    await expect(create("late")).rejects.toThrow(UnavailableError);
    clock.mockRestore();
    other.rollBack();
    await create("kept");

    expect(await query('SELECT id FROM "Organization"')).toEqual([{ id: "kept" }]);
    await closeDatabase(database);
  });

  test("keeps its log from other processes when this one opens it again", async () => {
    const { config, file } = await emptyStorage();
    const databases = [await openDatabase(config)];
    await databases[0].organization.create({ data: { id: "first", name: "" } });
    databases.push(await openDatabase(config));

    // Whoever finds no other lock on the file folds the log into it, and deletes the log.
    const visit = `new (require("libsql"))(process.argv[1]).exec("PRAGMA journal_mode = DELETE")`;
    const visited = promisify(execFile)(process.execPath, ["--eval", visit, file]);

    await expect(visited).rejects.toThrow("database is locked");
    expect((await stat(`${file}-wal`)).size).toBeGreaterThan(0);
    await Promise.all(databases.map(closeDatabase));
  });

  test("makes a file that only its owner can read", async () => {
    const { config, file } = await emptyStorage();
    await closeDatabase(await openDatabase(config));
    expect((await stat(file)).mode & 0o777).toBe(0o600);
  });

  test("names a file that is no database, and leaves it alone", async () => {
    const { config, file } = await emptyStorage();
    const text = "Not a database. ".repeat(100);
    await writeFile(file, text);
    const error = await openDatabase(config).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(StartupError);
    expect(error.message).toMatch(/^PATCHBAY_DATA_DIR: cannot open .*not a database/);
    expect(await readFile(file, "utf8")).toBe(text);
  });
});
