import { createHmac, hash, timingSafeEqual } from "node:crypto";
import { isJsonObject } from "./json";

/** Tells whether two JSON values are the same, whatever the order of their properties. */
export type Digest = (value: unknown) => string;

/**
 * Keyed, so that the database alone does not confirm a guess at the value. Each key digests the
 * result of the one before, so a new key can be added to a stored digest without its value.
 */
export function createDigest(keys: Buffer[]): Digest {
  return (value) => {
    const canonical = JSON.stringify(value, (_name, item) =>
      isJsonObject(item)
        ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
        : item,
    );
    return keys.reduce(digestWith, canonical);
  };
}

export function digestWith(text: string, key: Buffer): string {
  return createHmac("sha256", key).update(text).digest("hex");
}

/** In constant time. Comparing hashes hides the length too. */
export function isSameSecret(presented: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", presented, "buffer"), hash("sha256", expected, "buffer"));
}
