import type { Range } from "@/lib/executions/counters/periods";

export const RANGE_LABELS: Record<Range, string> = {
  "24h": "24 hours",
  "7d": "7 days",
  "30d": "30 days",
};

export const RANGE_NAMES = Object.keys(RANGE_LABELS) as Range[];

const DEFAULT_RANGE = "24h";

/** An address that names no known range shows the default one. */
export function rangeNamed(name: string): Range {
  return RANGE_NAMES.find((range) => range === name.trim().toLowerCase()) ?? DEFAULT_RANGE;
}

export function addressOf(range: Range): string {
  return range === DEFAULT_RANGE ? "/" : `/?range=${range}`;
}
