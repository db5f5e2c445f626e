import { existsSync } from "node:fs";
import { findMasterKey, keySource } from "@/lib/credentials/master-key";
import { Vault } from "@/lib/credentials/vault";
import type { Config } from "@/lib/infra/config";
import { sqliteFile } from "@/lib/infra/database/sqlite-file";
import { describeError, StartupError } from "@/lib/infra/errors";
import { shortFingerprint } from "@/lib/maintenance/rotation/key-files";
import { nameRow, openRows, sealedTables } from "@/lib/maintenance/rotation/sealed-rows";
import { type Installation, readInstallation, withStore } from "@/lib/maintenance/store/open-store";
import type { Store } from "@/lib/maintenance/store/store";
import { check, type Finding, failed, ok, type Verdict } from "./finding";

const RESTORE = "Restore the latest backup into an empty folder or database.";
const MAX_SKEW_MS = 2000;

export async function checkDatabase(config: Config): Promise<Finding[]> {
  const file = sqliteFile(config);
  if (!config.databaseUrl && !existsSync(file)) {
    return [{ check: "database", ...ok(`${file} is made on the first start.`) }];
  }
  try {
    return await withStore(config, "read", (store) => examine(config, store));
  } catch (error) {
    const fix = config.databaseUrl
      ? "Check DATABASE_URL, and that PostgreSQL is running and can be reached from here."
      : `Check that this user may read and write ${file}. If it is damaged, restore a backup.`;
    return [{ check: "database", ...failed(describeError(error), fix) }];
  }
}

async function examine(config: Config, store: Store): Promise<Finding[]> {
  const findings: Finding[] = [{ check: "database", ...ok(store.name) }];
  if (config.databaseUrl) findings.push(await check("clock", () => checkClock(store)));

  let installation: Installation | undefined;
  try {
    installation = await readInstallation(store);
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    return [...findings, { check: "migrations", ...failed(error.message) }];
  }
  const pending = store.migrations.length - (installation?.migrations.length ?? 0);
  const detail = pending > 0 ? `${pending} will be applied on the next start.` : "All are applied.";
  findings.push({ check: "migrations", ...ok(detail) });
  if (!installation) return findings;

  const found = installation;
  return [
    ...findings,
    await check("integrity", () => checkIntegrity(store), RESTORE),
    await check("master key", () => checkMasterKey(config, found, pending === 0)),
  ];
}

/** Leases and expiry times are set by each server's own clock. */
async function checkClock(store: Store): Promise<Verdict> {
  const before = Date.now();
  const [theirs] = await store.column("SELECT extract(epoch FROM clock_timestamp()) * 1000");
  const skew = Math.max(before - Number(theirs), Number(theirs) - Date.now(), 0);
  if (skew <= MAX_SKEW_MS) return ok("It agrees with the database's.");
  const detail = `It is ${Math.round(skew / 1000)} s off the database's.`;
  return failed(detail, "Keep the clocks of all machines in step with NTP.");
}

async function checkIntegrity(store: Store): Promise<Verdict> {
  const problems = await store.checkIntegrity();
  return problems.length > 0 ? failed(`${problems.join("; ")}.`, RESTORE) : ok("No fault found.");
}

async function checkMasterKey(
  config: Config,
  { store, keys }: Installation,
  isMigrated: boolean,
): Promise<Verdict> {
  const vault = new Vault(await findMasterKey(keys, config));
  const key = `${keySource(config)} (fingerprint ${shortFingerprint(keys.at(-1))})`;
  // Rows are opened as this release's tables have them.
  if (!isMigrated) return ok(`${key} is this database's.`);

  let [opened, damaged] = [0, 0];
  let first: string | undefined;
  for (const table of await sealedTables(store)) {
    for await (const batch of openRows(store, table, vault)) {
      for (const { row, data } of batch) {
        if (data) opened += 1;
        else damaged += 1;
        if (!data) first ??= nameRow(table, row);
      }
    }
  }
  if (damaged === 0) return ok(`${key} opens every sealed row (${opened}).`);
  return failed(
    `${key} does not open ${damaged} of ${opened + damaged} sealed rows, such as ${first}.`,
    "They were altered. Delete them or enter them again, or restore a backup.",
  );
}
