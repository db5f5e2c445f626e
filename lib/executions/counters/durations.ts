/** Each bucket is a tenth wider than the one before, so its middle is within 5% of all it holds. */
const GROWTH = 1.1;

/** The duration that a call is counted as. Stored counts stay readable if `GROWTH` changes. */
export function bucketOf(durationMs: number): number {
  return Math.round(GROWTH ** Math.round(Math.log(durationMs) / Math.log(GROWTH)));
}

/** How many calls fell into each bucket. */
export type Histogram = Map<number, number>;

/** The least duration that `percent` of the calls did not exceed. Null if there were none. */
export function percentile(histogram: Histogram, percent: number): number | null {
  const buckets = [...histogram].sort(([a], [b]) => a - b);
  const total = buckets.reduce((sum, [, count]) => sum + count, 0);
  let seen = 0;
  for (const [durationMs, count] of buckets) {
    seen += count;
    if (seen * 100 >= total * percent) return durationMs;
  }
  return null;
}
