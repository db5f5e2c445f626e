import path from "node:path";
import Connection from "libsql";
import { isBusy } from "./sqlite-connection";
import { createPrivately } from "./sqlite-file";

const STATEMENTS = {
  shared: "BEGIN; SELECT count(*) FROM sqlite_schema",
  alone: "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE",
};

/**
 * Servers share this lock, and a restore or a key rotation has it alone. It is SQLite's lock on an
 * empty file, which the system frees however a process ends. Answers with the function that frees
 * it, or undefined if it is taken.
 */
export function lockDataFolder(
  dataDir: string,
  mode: keyof typeof STATEMENTS,
  name = "patchbay.lock",
): (() => void) | undefined {
  const file = path.join(/* turbopackIgnore: true */ dataDir, name);
  createPrivately(file);
  const connection = new Connection(file, { timeout: 0 });
  try {
    connection.exec(STATEMENTS[mode]);
    return () => void connection.close();
  } catch (error) {
    connection.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}
