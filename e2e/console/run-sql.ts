import { SqliteConnection } from "@/lib/infra/database/sqlite-connection";
import { BUSY_TIMEOUT_MS, sqliteFile } from "@/lib/infra/database/sqlite-file";
import { queryPostgres } from "@/testing/storage";

/** Sets up what the console cannot, such as the past. */
export async function runSql(
  { storage }: { storage: Record<string, string> },
  sql: string,
): Promise<void> {
  if (storage.DATABASE_URL) return void (await queryPostgres(storage.DATABASE_URL, sql));
  const file = sqliteFile({ dataDir: String(storage.PATCHBAY_DATA_DIR) });
  const connection = new SqliteConnection(file, BUSY_TIMEOUT_MS);
  connection.script(sql);
  connection.close();
}
