import { execFileSync } from "node:child_process";
import type { Server } from "./servers";

/** Resident memory, in millions of bytes. */
export function residentMb({ process }: Server): number {
  const kib = execFileSync("ps", ["-o", "rss=", "-p", String(process.pid)], { encoding: "utf8" });
  return (Number(kib) * 1024) / 1e6;
}
