import { existsSync } from "node:fs";
import path from "node:path";
import { findMasterKey } from "@/lib/credentials/master-key";
import type { Config } from "@/lib/infra/config";
import { sqliteFile } from "@/lib/infra/database/sqlite-file";
import { lockDataFolder } from "@/lib/infra/database/sqlite-usage-lock";
import { StartupError } from "@/lib/infra/errors";
import { filesFolder, openStorage } from "@/lib/infra/storage/open-storage";
import { createFolderStorage, type Storage } from "@/lib/infra/storage/storage";
import { requireSqliteFile, withInstallation, withStore } from "@/lib/maintenance/store/open-store";
import { inUse } from "@/lib/maintenance/store/store";
import { type Loaded, load, requireUnused } from "./load";
import { type FileSource, takeSnapshot } from "./snapshot";

/** Copies the data folder's database to `DATABASE_URL`, and its files to S3 if that is set. */
export async function moveToPostgres(
  config: Config,
  { onMissing }: Pick<FileSource, "onMissing"> = {},
): Promise<Loaded> {
  if (!config.databaseUrl) {
    throw new StartupError("Set DATABASE_URL to the empty PostgreSQL database to move to.");
  }
  const source = { dataDir: config.dataDir, databaseUrl: undefined };
  requireSqliteFile(source);
  // What a server wrote during the move would be left behind.
  const unlock = lockDataFolder(config.dataDir, "alone");
  if (!unlock) throw inUse(sqliteFile(source));

  return withInstallation(source, "read", async (installation) => {
    await findMasterKey(installation.keys, config);
    return withStore(config, "alone", async (target) => {
      await requireUnused(target);
      const storage = await openStorage(config);
      const files = config.s3 && { storage: folderOr(storage, filesFolder(config)), onMissing };
      return load(target, storage, takeSnapshot(source, installation, files));
    });
  }).finally(unlock);
}

/** A server on SQLite may have kept its files in the bucket already. */
function folderOr(bucket: Storage, folder: string): FileSource["storage"] {
  const local = createFolderStorage(folder);
  return {
    read: (key, range) => (existsSync(path.join(folder, key)) ? local : bucket).read(key, range),
  };
}
