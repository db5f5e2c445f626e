import { existsSync } from "node:fs";
import type { KeyRecord } from "@/lib/credentials/master-key";
import type { Config } from "@/lib/infra/config";
import { appliedMigrations, LEDGER } from "@/lib/infra/database/migrate";
import { sqliteFile } from "@/lib/infra/database/sqlite-file";
import { StartupError } from "@/lib/infra/errors";
import type { Access, Store } from "./store";

export type Location = Pick<Config, "databaseUrl" | "dataDir">;

/** Only the configured database's driver is loaded. */
export async function withStore<Result>(
  location: Location,
  access: Access,
  use: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = location.databaseUrl
    ? await (await import("./postgres-store")).openPostgresStore(location.databaseUrl, access)
    : (await import("./sqlite-store")).openSqliteStore(sqliteFile(location), access);
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

/** What a database that Patchbay has started on says of itself. */
export interface Installation {
  store: Store;
  migrations: string[];
  /** Oldest first. */
  keys: KeyRecord[];
  /** All but the list of migrations. */
  tables: string[];
}

/** Refuses a database that is empty, another application's or a newer release's. */
export async function withInstallation<Result>(
  location: Location,
  access: Access,
  use: (installation: Installation) => Promise<Result>,
): Promise<Result> {
  requireSqliteFile(location);
  return withStore(location, access, async (store) => {
    const installation = await readInstallation(store);
    if (!installation) throw nothingAt(store.name);
    return use(installation);
  });
}

export function requireSqliteFile(location: Location): void {
  const file = sqliteFile(location);
  if (!location.databaseUrl && !existsSync(file)) throw nothingAt(file);
}

/** Undefined until Patchbay has started on it. */
export async function readInstallation(store: Store): Promise<Installation | undefined> {
  const tables = await store.column(store.listTables);
  const migrations = await appliedMigrations(store, tables, store.migrations);
  if (migrations.length === 0) return undefined;
  const fingerprints = await store.column('SELECT fingerprint FROM "VaultKey" ORDER BY version');
  if (fingerprints.length === 0) return undefined;
  // Versions count up from one, and none is ever deleted.
  const keys = fingerprints.map((fingerprint, index) => ({ version: index + 1, fingerprint }));
  return { store, migrations, keys, tables: tables.filter((name) => name !== LEDGER) };
}

function nothingAt(name: string): StartupError {
  return new StartupError(
    `Patchbay has no data in ${name}. Run this with the server's PATCHBAY_DATA_DIR and DATABASE_URL.`,
  );
}
