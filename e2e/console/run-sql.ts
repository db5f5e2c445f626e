import path from "node:path";
import Connection from "libsql";
import { queryPostgres } from "@/testing/storage";

/** Sets up what the console cannot, such as the past. */
export async function runSql(
  { storage }: { storage: Record<string, string> },
  sql: string,
): Promise<void> {
  if (storage.DATABASE_URL) return void (await queryPostgres(storage.DATABASE_URL, sql));
  const file = path.join(String(storage.PATCHBAY_DATA_DIR), "patchbay.db");
  const connection = new Connection(file, { timeout: 10_000 });
  connection.exec(sql);
  connection.close();
}
