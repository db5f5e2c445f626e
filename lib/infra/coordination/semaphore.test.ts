import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createLocalSemaphore, LEASE_MS } from "./semaphore";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function semaphoreOf(limit: number) {
  const semaphore = createLocalSemaphore(limit);
  return (waitMs = 10_000, key = "a", signal = new AbortController().signal) =>
    semaphore.acquire(key, waitMs, signal);
}

async function afterWaiting<Value>(ms: number, pending: Promise<Value>) {
  await vi.advanceTimersByTimeAsync(ms);
  return pending;
}

test("holds the limit, and serves waiters in order", async () => {
  const acquire = semaphoreOf(3);
  const order: number[] = [];
  let running = 0;
  let peak = 0;
  const jobs = Array.from({ length: 20 }, async (_, index) => {
    const slot = await acquire();
    order.push(index);
    peak = Math.max(peak, ++running);
    await new Promise((resolve) => setTimeout(resolve, (index * 7) % 10));
    running--;
    slot?.release();
    slot?.release();
  });

  await afterWaiting(1000, Promise.all(jobs));

  expect(peak).toBe(3);
  expect(order).toEqual([...jobs.keys()]);
});

test("each key has slots of its own", async () => {
  const acquire = semaphoreOf(1);
  await acquire();
  expect(await acquire(0, "b")).toBeDefined();
});

test("a waiter that timed out or left takes no slot", async () => {
  const acquire = semaphoreOf(1);
  const held = await acquire();
  const client = new AbortController();
  const leaving = acquire(10_000, "a", client.signal);
  expect(await afterWaiting(100, acquire(100))).toBeUndefined();
  client.abort();
  expect(await leaving).toBeUndefined();

  held?.release();

  expect(await acquire(0, "a", client.signal)).toBeUndefined();
  expect(await acquire(0)).toBeDefined();
  expect(vi.getTimerCount()).toBe(0);
});

test("a renewed slot is kept, and a lapsed one is taken back once", async () => {
  const acquire = semaphoreOf(1);
  const held = await acquire();
  await vi.advanceTimersByTimeAsync(LEASE_MS - 1);
  held?.renew();
  expect(await afterWaiting(LEASE_MS - 1, acquire(LEASE_MS - 1))).toBeUndefined();

  await vi.advanceTimersByTimeAsync(1);
  expect(await acquire(0)).toBeDefined();

  held?.release();
  expect(await afterWaiting(1, acquire(1))).toBeUndefined();
});

test("a waiter gets a slot that lapsed while it waited", async () => {
  const acquire = semaphoreOf(1);
  await acquire();
  await vi.advanceTimersByTimeAsync(LEASE_MS - 1000);
  expect(await afterWaiting(10_000, acquire())).toBeDefined();
});
