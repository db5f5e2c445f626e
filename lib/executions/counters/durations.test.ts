import fc from "fast-check";
import { expect, test } from "vitest";
import { bucketOf, percentile } from "./durations";
import { increase } from "./tally";

const duration = fc.oneof(fc.nat(50), fc.nat(5000), fc.nat(3_600_000));

test.each([50, 95])("p%i is within 5%% of the exact one, plus rounding", (percent) => {
  fc.assert(
    fc.property(fc.array(duration, { minLength: 1, size: "medium" }), (durations) => {
      const histogram = new Map();
      for (const durationMs of durations) increase(histogram, bucketOf(durationMs));
      const rank = Math.ceil((durations.length * percent) / 100);
      const exact = durations.toSorted((a, b) => a - b)[rank - 1];

      expect(Math.abs(percentile(histogram, percent) - exact)).toBeLessThan(exact * 0.05 + 0.5);
    }),
  );
});

test("every duration up to a minute fits in about a hundred buckets", () => {
  const buckets = new Set(Array.from({ length: 60_001 }, (_, durationMs) => bucketOf(durationMs)));
  expect(buckets.size).toBeLessThan(110);
});
