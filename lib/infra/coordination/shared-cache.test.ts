import { expect, test, vi } from "vitest";
import { createLocalPubSub } from "./pubsub";
import { createSharedCache } from "./shared-cache";

test("concurrent misses share a read, and a drop reaches every cache on the topic", async () => {
  const pubsub = createLocalPubSub();
  let reads = 0;
  const cache = createSharedCache(pubsub, "rows", async () => ++reads);
  expect(await Promise.all([cache.get("a"), cache.get("a")])).toEqual([1, 1]);

  await createSharedCache(pubsub, "rows", async () => 0).drop("a");

  expect(await cache.get("a")).toBe(2);
});

test("neither a miss nor a failure is kept", async () => {
  const load = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValueOnce(undefined);
  const cache = createSharedCache(createLocalPubSub(), "rows", load.mockResolvedValue("row"));
  await expect(cache.get("a")).rejects.toThrow("down");
  expect([await cache.get("a"), await cache.get("a")]).toEqual([undefined, "row"]);
});
