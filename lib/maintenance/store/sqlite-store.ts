import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import Connection from "libsql";
import migrations from "@/lib/infra/database/generated/migrations.json";
import { BUSY_TIMEOUT_MS, createPrivately } from "@/lib/infra/database/sqlite-file";
import { lockDataFolder } from "@/lib/infra/database/sqlite-usage-lock";
import {
  type Access,
  BATCH_ROWS,
  batchLengths,
  type Column,
  identifier,
  inUse,
  type Kind,
  literal,
  type Row,
  type Selection,
  type Store,
  type Table,
  toTable,
} from "./store";

const KINDS: Record<string, Kind> = {
  TEXT: "text",
  INTEGER: "integer",
  BIGINT: "bigint",
  BOOLEAN: "boolean",
  DATETIME: "time",
  BLOB: "bytes",
  JSONB: "json",
};

export function openSqliteStore(file: string, access: Access): Store {
  if (access === "read") {
    // Detaching closes the file at once, which takes away the log that opening it made. With a
    // log already there, it is opened read-only, or closing would fold the log into the file.
    const uri = `${pathToFileURL(file)}?mode=${existsSync(`${file}-wal`) ? "ro" : "rw"}`;
    const connection = new Connection(":memory:", { timeout: BUSY_TIMEOUT_MS });
    connection.exec(`ATTACH ${literal(uri)} AS source; PRAGMA query_only = ON; BEGIN`);
    return new SqliteStore(file, connection, "source", () => connection.exec("DETACH source"));
  }

  const folder = path.dirname(file);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const unlock = lockDataFolder(folder, "alone");
  if (!unlock) throw inUse(file);
  try {
    createPrivately(file);
    const connection = new Connection(file, { timeout: BUSY_TIMEOUT_MS });
    // A migration may drop a table, which must not cascade. VACUUM must not copy into memory.
    connection.exec("PRAGMA foreign_keys = OFF; PRAGMA temp_store = FILE");
    return new SqliteStore(file, connection, "main", unlock);
  } catch (error) {
    unlock();
    throw error;
  }
}

class SqliteStore implements Store {
  readonly migrations = migrations.sqlite;
  readonly listTables: string;
  private readonly statements = new Map<string, Connection.Statement>();

  constructor(
    readonly name: string,
    private readonly connection: Connection.Database,
    private readonly schema: string,
    private readonly release: () => void,
  ) {
    this.listTables = `SELECT name FROM ${schema}.sqlite_schema
      WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name`;
  }

  async column(sql: string): Promise<string[]> {
    return this.all<Row>(sql).map((row) => String(Object.values(row)[0]));
  }

  async script(sql: string): Promise<void> {
    this.connection.exec(sql);
  }

  async describe(table: string): Promise<Table> {
    const sql = "SELECT name, type, pk AS isKey FROM pragma_table_info(?)";
    return toTable(table, this.all(sql, [table]), (type) => KINDS[type]);
  }

  /** SQLite writes the JSON, because the driver would cut a text at its first NUL. */
  async *read(table: Table, { where = "true", extras = {} }: Selection = {}): AsyncIterable<Row[]> {
    const { columns } = table;
    const fields = [
      ...columns.map((column) => `${literal(column.name)}, ${selected(column)}`),
      ...Object.entries(extras).map(([name, sql]) => `${literal(name)}, ${sql}`),
    ];
    const size = columns.map(({ name }) => `coalesce(octet_length(${identifier(name)}), 0)`);
    const next = `FROM ${identifier(table.name)} t
      WHERE rowid > CAST(? AS INTEGER) AND (${where}) ORDER BY rowid LIMIT CAST(? AS INTEGER)`;
    const measure = `SELECT ${size.join(" + ")} AS size ${next}`;
    const fetch = `SELECT rowid AS position, json_object(${fields}) AS json ${next}`;

    for (let after = Number.MIN_SAFE_INTEGER; ; ) {
      const sizes = this.all<{ size: number }>(measure, [after, BATCH_ROWS]);
      if (sizes.length === 0) return;
      for (const length of batchLengths(sizes.map(({ size }) => size))) {
        const batch = this.all<{ position: number; json: string }>(fetch, [after, length]);
        after = batch.at(-1)?.position ?? after;
        yield batch.map(({ json }) => portable(columns, JSON.parse(json)));
        // The driver frees a result only between turns of the event loop.
        await nextTurn();
      }
    }
  }

  async insert({ name, columns }: Table, rows: Row[]): Promise<number> {
    const names = columns.map((column) => identifier(column.name));
    const insert = this.prepared(
      `INSERT INTO ${identifier(name)} (${names}) VALUES (${columns.map(() => "?")})`,
    );
    for (const row of rows) insert.run(stored(columns, row));
    await nextTurn();
    return 0;
  }

  async update(table: Table, changes: { row: Row; set: Row }[]): Promise<void> {
    const columns = table.columns.filter(({ name }) => name in (changes[0]?.set ?? {}));
    const equal = ({ name }: Column): string => `${identifier(name)} = ?`;
    const sql = `UPDATE ${identifier(table.name)} SET ${columns.map(equal)}
      WHERE ${table.primaryKey.map(equal).join(" AND ")}`;
    for (const { row, set } of changes) {
      this.prepared(sql).run([...stored(columns, set), ...stored(table.primaryKey, row)]);
    }
  }

  async inAnyOrder(load: () => Promise<void>): Promise<void> {
    await load();
    const [problem] = await this.checkForeignKeys();
    if (problem) throw new Error(problem);
  }

  async dropEverything(): Promise<void> {
    for (const table of await this.column(this.listTables)) {
      this.connection.exec(`DROP TABLE ${identifier(table)}`);
    }
  }

  async purge(): Promise<void> {
    this.connection.exec("VACUUM");
    const [log] = this.all<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)");
    if (log?.busy) throw new Error("another program is reading the database");
  }

  async checkIntegrity(): Promise<string[]> {
    const findings = await this.column(`PRAGMA ${this.schema}.integrity_check(3)`);
    return findings[0] === "ok" ? this.checkForeignKeys() : findings;
  }

  async close(): Promise<void> {
    if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
    this.release();
    this.connection.close();
  }

  private checkForeignKeys(): Promise<string[]> {
    return this.column(`SELECT DISTINCT "table" || ' has a row whose ' || parent || ' is missing'
      FROM pragma_foreign_key_check(NULL, '${this.schema}')`);
  }

  private all<Result>(sql: string, values: unknown[] = []): Result[] {
    return this.prepared(sql).all(values) as Result[];
  }

  private prepared(sql: string): Connection.Statement {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

function selected({ name, kind }: Column): string {
  const column = identifier(name);
  if (kind === "bytes") return `iif(${column} IS NULL, NULL, lower(hex(${column})))`;
  return kind === "bigint" || kind === "json" ? `CAST(${column} AS TEXT)` : column;
}

function portable(columns: Column[], row: Row): Row {
  for (const { name, kind } of columns) {
    const value = row[name] ?? null;
    if (value === null) continue;
    if (kind === "boolean") row[name] = value !== 0;
    if (kind === "time" && typeof value === "string") {
      // A column's default is in UTC, and does not say so.
      row[name] = Date.parse(value.replace(/ (\d\d:\d\d:\d\d)$/, "T$1Z"));
      if (Number.isNaN(row[name])) throw new Error(`${name} holds "${value}", which is no time`);
    }
  }
  return row;
}

function stored(columns: Column[], row: Row): unknown[] {
  return columns.map(({ name, kind }) => {
    const value = row[name] ?? null;
    if (value === null) return null;
    if (kind === "bytes") return Buffer.from(String(value), "hex");
    if (kind === "boolean") return Number(value);
    // Times are compared as text, so they must be spelt as Prisma spells them.
    if (kind === "time") return new Date(Number(value)).toISOString().replace("Z", "+00:00");
    return value;
  });
}
