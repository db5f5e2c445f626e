/** Each bucket is a tenth wider than the one before, so its middle is within 5% of all it holds. */
const GROWTH = 1.1;

/** The duration that a call is counted as. Stored counts stay readable if `GROWTH` changes. */
export function bucketOf(durationMs: number): number {
  return Math.round(GROWTH ** Math.round(Math.log(durationMs) / Math.log(GROWTH)));
}
