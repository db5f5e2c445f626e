import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";

/** How long a write waits for another process's. */
export const BUSY_TIMEOUT_MS = 10_000;

export function sqliteFile({ dataDir }: { dataDir: string }): string {
  return path.join(dataDir, "patchbay.db");
}

/**
 * SQLite would make the file readable by everyone. One that exists is not opened: closing any
 * handle to it frees the locks of this process's connections, and the next process to close the
 * database would then delete the log that they still write to.
 */
export function createPrivately(file: string): void {
  if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
}
