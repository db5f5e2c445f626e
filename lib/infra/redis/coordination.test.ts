import { describe, expect, test, vi } from "vitest";
import { Changes } from "@/lib/infra/coordination/changes";
import { createSharedCache } from "@/lib/infra/coordination/shared-cache";
import { newId } from "@/lib/infra/ids";
import { freePort } from "@/testing/loopback";
import { emptyNamespace, redisInstallation } from "@/testing/redis";
import { isClustered, REDIS_URL } from "@/testing/storage";
import { startTcpProxy } from "@/testing/tcp-proxy";

const PATIENTLY = { timeout: 15_000 };
const stays = new AbortController().signal;
const acquire = (member, waitMs = 15_000) =>
  member.semaphore("calls", 1).acquire("a", waitMs, stays);

/** Two processes. The first reaches Redis through a proxy. */
async function pair() {
  const connect = redisInstallation();
  const proxy = await startTcpProxy(REDIS_URL);
  const [one, other] = [await connect(proxy.url), await connect()];
  async function cutOff() {
    proxy.refuse();
    await vi.waitUntil(() => one.redis.watchdog.isAway, PATIENTLY);
  }
  const leasesOf = (name) => other.redis.key(`${name}:leases`);
  const leaseEnd = async (name) =>
    Number((await other.redis.client.zrange(leasesOf(name), "0", "0", "WITHSCORES"))[1]);
  return { one, other, proxy, cutOff, leasesOf, leaseEnd };
}

describe.runIf(isClustered).concurrent("on Redis", () => {
  test("installations that share a Redis share nothing in it", async () => {
    const [one, other] = [await redisInstallation()(), await redisInstallation()()];

    expect(await Promise.all([acquire(one), acquire(other)])).not.toContain(undefined);
    for (const each of [one, other]) {
      expect(await each.rateLimiter("calls", 1, 60_000).consume("a")).toBe(0);
    }
  });

  test("the slot of a process that has gone silent lapses within 10 s", async () => {
    const { one, other, cutOff, leasesOf, leaseEnd } = await pair();
    await acquire(one);
    await cutOff();
    expect((await leaseEnd("slots:calls:a")) - Date.now()).toBeLessThanOrEqual(10_000);
    const [ticket] = await other.redis.client.zrange(leasesOf("slots:calls:a"), "0", "0");
    expect(await acquire(other, 100)).toBeUndefined();

    const waiter = acquire(other);
    await other.redis.client.zadd(leasesOf("slots:calls:a"), 0, ticket);

    expect(await waiter).toBeDefined();
  });

  test("a slot that lapsed while its process was cut off counts again once that is back", async () => {
    const { one, other, proxy, cutOff, leasesOf } = await pair();
    const [{ client }, leases] = [other.redis, leasesOf("slots:calls:a")];
    const lapsed = await acquire(one);
    await cutOff();
    await client.zadd(leases, 0, ...(await client.zrange(leases, "0", "0")));
    const excess = await acquire(other);

    proxy.restore();
    await vi.waitUntil(async () => (await client.zcard(leases)) === 2, PATIENTLY);
    excess.release();

    expect(await acquire(other, 100)).toBeUndefined();
    lapsed.release();
    expect(await acquire(other)).toBeDefined();
  });

  test("a Redis that comes back empty grants no slot or lock that is still held", async () => {
    const { one, other, proxy, cutOff } = await pair();
    const slot = await acquire(one);
    const unlock = await new Promise((resolve) => one.lock.hold("a", () => new Promise(resolve)));
    await cutOff();
    await emptyNamespace(other.redis);

    const granted = vi.fn();
    const waiters = [acquire(other).then(granted), other.lock.hold("a", async () => granted())];
    proxy.restore();
    await other.semaphore("calls", 1).acquire("free", 15_000, stays);
    expect(await acquire(other, 100)).toBeUndefined();
    expect(granted).not.toHaveBeenCalled();

    slot.release();
    unlock();
    await Promise.all(waiters);
    expect(granted).toHaveBeenCalledWith(expect.any(Object));
  });

  test("a Redis that is emptied gives no quota back", async () => {
    const { one, other } = await pair();
    const quota = { key: "budget", limit: 3, atLeast: 0 };
    for (const each of [other, one]) await each.quotas.spend([quota]);

    await emptyNamespace(other.redis);

    const answers = await Promise.all([1, 2, 3].map(() => other.quotas.spend([quota])));
    expect(answers.sort()).toEqual([0, 0, undefined]);
  });

  test("a lock is renewed, and outlasts a request even if its holder is cut off", async () => {
    const { one, cutOff, leaseEnd } = await pair();

    const result = await one.lock.hold("a", async () => {
      const first = await leaseEnd("lock:a");
      await vi.waitUntil(async () => (await leaseEnd("lock:a")) > first, PATIENTLY);
      await cutOff();
      return (await leaseEnd("lock:a")) - Date.now();
    });

    expect(result).toBeGreaterThan(45_000);
  });

  test("a slot whose grant was lost on the way is given back", async () => {
    const { one, other, proxy, leaseEnd } = await pair();
    proxy.loseAnswers();
    const lost = acquire(one).catch((error) => error);
    await vi.waitUntil(() => leaseEnd("slots:calls:a"), PATIENTLY);

    proxy.restore();

    expect((await lost).message).toMatch(/cannot use Redis/);
    expect(await acquire(other, 7000)).toBeDefined();
  });

  test("after a gap, caches are dropped and waiters look again, at both ends", async () => {
    const { one, other, proxy, cutOff } = await pair();
    const ends = [one, other].map(({ pubsub }) => {
      const load = vi.fn(async () => "row");
      const change = new Changes(pubsub, "runs").next("a", stays, 600_000);
      return { load, change, cache: createSharedCache(pubsub, "rows", load) };
    });
    await cutOff();
    for (const { cache } of ends) await cache.get("a");
    await ends[0].cache.drop("unsent");

    proxy.restore();

    for (const { load, change, cache } of ends) {
      await change.happened;
      change.forget();
      await cache.get("a");
      expect(load).toHaveBeenCalledTimes(2);
    }
  });

  test("a user who may not ask for INFO, which the queue needs, refuses the start", async () => {
    const { client } = (await redisInstallation()()).redis;
    const url = Object.assign(new URL(REDIS_URL), { username: newId(), password: "password" });
    await client.acl("SETUSER", url.username, "on", ">password", "~*", "&*", "+@all", "-info");

    const refusal = await redisInstallation()(url.href).catch((error) => error);
    await client.acl("DELUSER", url.username);

    expect(refusal.message).toMatch(/^REDIS_URL: .*NOPERM.*info/);
  });

  test("a Redis that is not there refuses the start, and its password is not shown", async () => {
    const opening = redisInstallation()(`redis://:hunter2@127.0.0.1:${await freePort()}`);

    await expect(opening).rejects.toThrow(/^(?!.*hunter2)REDIS_URL: cannot use .*ECONNREFUSED/);
  });
});
