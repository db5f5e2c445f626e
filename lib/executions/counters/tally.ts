import type { Execution } from "@/lib/infra/database/database";
import { bucketOf } from "./durations";

/** A counter is named by a status, or by one of these and a tool or a bucket. */
export const PREFIX = { calls: "tool:", failures: "failed:", duration: "ms:" };

export type CountedCall = Pick<Execution, "organizationId" | "tool" | "status" | "durationMs">;

/** One organization's calls in one hour. Names are built when it is read, not for each call. */
export class Tally {
  private readonly statuses = new Map<string, number>();
  private readonly calls = new Map<string, number>();
  private readonly failures = new Map<string, number>();
  private readonly durations = new Map<number, number>();

  add({ tool, status, durationMs }: CountedCall, isInCatalog: boolean): void {
    increase(this.statuses, status);
    // A refusal takes no time, and would make the tools look faster than they are.
    if (status !== "refused") increase(this.durations, bucketOf(durationMs));
    // A caller can make up any number of other names.
    if (!isInCatalog) return;
    increase(this.calls, tool);
    if (status === "failed") increase(this.failures, tool);
  }

  *counters(): Iterable<[name: string, count: number]> {
    yield* this.statuses;
    for (const [tool, count] of this.calls) yield [PREFIX.calls + tool, count];
    for (const [tool, count] of this.failures) yield [PREFIX.failures + tool, count];
    for (const [bucket, count] of this.durations) yield [PREFIX.duration + bucket, count];
  }
}

export function increase<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
