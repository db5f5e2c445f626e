import { expect, onTestFinished, test, vi } from "vitest";
import { createLocalRateLimiter } from "./rate-limiter";

test("says how long to wait, and refused uses do not prolong the wait", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const limiter = createLocalRateLimiter(2, 60_000);

  const waits = [];
  for (const ms of [0, 10_000, 10_000, 39_500, 500]) {
    vi.advanceTimersByTime(ms);
    waits.push(await limiter.consume("key"));
  }

  expect(waits).toEqual([0, 0, 40, 1, 0]);
});
