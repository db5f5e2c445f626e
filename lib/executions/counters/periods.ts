export const SPAN_MS = { hour: 3_600_000, day: 86_400_000 };

export type Span = keyof typeof SPAN_MS;

/** Hours or days since 1970, in UTC. */
export function periodAt(span: Span, time: number): number {
  return Math.floor(time / SPAN_MS[span]);
}

/** What an overview can cover. Each ends with the hour or day that is under way. */
export const RANGES = {
  "24h": { span: "hour", length: 24 },
  "7d": { span: "day", length: 7 },
  "30d": { span: "day", length: 30 },
} satisfies Record<string, { span: Span; length: number }>;

export type Range = keyof typeof RANGES;
