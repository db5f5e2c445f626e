import type { Span } from "@/lib/executions/counters/periods";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
// Durations are counted to within 5%, so a third digit would be noise.
const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

const TICKS: Record<Span, Intl.DateTimeFormatOptions> = {
  hour: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  day: { month: "short", day: "numeric", timeZone: "UTC" },
};

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function formatShortCount(count: number): string {
  return compact.format(count);
}

/** Never rounds a few to none, or nearly all to all. */
export function formatShare(part: number, whole: number): string {
  const share = part / whole;
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return percent.format(share);
}

export function formatDuration(ms: number | null): string {
  if (ms === null) return "–";
  return ms < 995 ? `${twoDigits.format(ms)} ms` : `${twoDigits.format(ms / 1000)} s`;
}

/** A grid line stands at an exact value, which rounding would misname. */
export function formatExactDuration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${ms / 1000} s`;
}

export function formatTick(start: string, span: Span): string {
  return new Date(start).toLocaleString("en", TICKS[span]);
}

export function formatPeriod(start: string, span: Span): string {
  return new Date(start).toLocaleString("en", { ...TICKS[span], weekday: "short" });
}
