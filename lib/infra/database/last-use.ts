import { LRUCache } from "lru-cache";
import type { Log } from "@/lib/infra/log";

/**
 * Keeps a "last used" column current to the minute. A call cannot afford a write of its own, so
 * each row is written at most once a minute, in the background.
 */
export function trackLastUse(
  write: (id: string, time: Date) => Promise<unknown>,
  log: Log,
): (id: string) => void {
  const recent = new LRUCache<string, true>({ max: 10_000, ttl: 60_000, ttlResolution: 1000 });
  return (id) => {
    if (recent.has(id)) return;
    recent.set(id, true);
    write(id, new Date()).catch((error) => log.warn({ err: error, id }, "Last use was not saved"));
  };
}
