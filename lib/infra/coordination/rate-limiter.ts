import { LRUCache } from "lru-cache";

export interface RateLimiter {
  /** Counts one use. Answers 0 if it is allowed, or else the seconds until one would be. */
  consume(key: string): Promise<number>;
  reset(key: string): Promise<void>;
}

interface Window {
  used: number;
  endsAt: number;
}

/** Allows `limit` uses in a window that starts with the first of them. */
export function createLocalRateLimiter(limit: number, windowMs: number): RateLimiter {
  const windows = new LRUCache<string, Window>({ maxSize: 100_000, sizeCalculation: () => 1 });
  return {
    async consume(key) {
      const now = performance.now();
      let window = windows.get(key);
      if (!window || window.endsAt <= now) {
        window = { used: 0, endsAt: now + windowMs };
        windows.set(key, window);
      }
      return ++window.used <= limit ? 0 : Math.ceil((window.endsAt - now) / 1000);
    },
    async reset(key) {
      windows.delete(key);
    },
  };
}
