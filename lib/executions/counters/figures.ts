import { type Sql, sqltag as sql } from "@prisma/client/runtime/client";
import Type, { type Static } from "typebox";
import type { Database } from "@/lib/infra/database/database";
import { nullable } from "@/lib/infra/nullable";
import { type Histogram, percentile } from "./durations";
import { SPAN_MS, type Span } from "./periods";
import { increase, PREFIX } from "./tally";

const BUSIEST_TOOLS = 8;

export const figuresSchema = Type.Object({
  calls: Type.Integer({ description: "All calls, the failed and the refused included." }),
  failed: Type.Integer({ description: "Calls that reached their node and ended in an error." }),
  refused: Type.Integer({ description: "Calls that never reached their node." }),
  p50Ms: nullable(Type.Integer({ description: "The median duration, without refused calls." })),
  p95Ms: nullable(Type.Integer({ description: "The 95th percentile, without refused calls." })),
});

export const pointSchema = Type.Object({
  start: Type.String({ format: "date-time", description: "When the hour or the day began." }),
  ...figuresSchema.properties,
});

export const busyToolSchema = Type.Object({
  name: Type.String(),
  calls: Type.Integer(),
  failed: Type.Integer(),
});

export type Figures = Static<typeof figuresSchema>;
export type Point = Static<typeof pointSchema>;
export type BusyTool = Static<typeof busyToolSchema>;

/** A run of one organization's hours or days, both ends included. */
export interface Periods {
  organizationId: string;
  span: Span;
  first: number;
  last: number;
}

/** A sum is a number or a bigint, depending on the database. */
type Sum = number | bigint;

interface PeriodRow {
  period: number;
  succeeded: Sum;
  failed: Sum;
  refused: Sum;
  /** Such as `ms:12=40,ms:13=7`. */
  durations: string | null;
}

export async function readSeries(
  database: Database,
  periods: Periods,
): Promise<{ totals: Figures; series: Point[] }> {
  // One row a period, since Prisma's cost is by the row and a busy period fills more buckets.
  const rows = await database.$queryRaw<PeriodRow[]>`
    SELECT period,
      SUM(CASE name WHEN 'succeeded' THEN count ELSE 0 END) AS succeeded,
      SUM(CASE name WHEN 'failed' THEN count ELSE 0 END) AS failed,
      SUM(CASE name WHEN 'refused' THEN count ELSE 0 END) AS refused,
      string_agg(CASE WHEN ${isNamed(PREFIX.duration)} THEN name || '=' || count END, ',') AS durations
    FROM ${countersOf(periods)}
    GROUP BY period`;

  const series: Point[] = [];
  for (let period = periods.first; period <= periods.last; period++) {
    const start = new Date(period * SPAN_MS[periods.span]).toISOString();
    series.push({ start, ...figuresOf(rows.filter((row) => Number(row.period) === period)) });
  }
  return { totals: figuresOf(rows), series };
}

export async function readBusiestTools(database: Database, periods: Periods): Promise<BusyTool[]> {
  const rows = await database.$queryRaw<{ name: string; total: Sum }[]>`
    SELECT name, SUM(count) AS total
    FROM ${countersOf(periods)} AND (${isNamed(PREFIX.calls)} OR ${isNamed(PREFIX.failures)})
    GROUP BY name`;

  const totals = new Map(rows.map(({ name, total }) => [name, Number(total)]));
  return [...totals]
    .filter(([counter]) => counter.startsWith(PREFIX.calls))
    .map(([counter, calls]) => {
      const name = counter.slice(PREFIX.calls.length);
      return { name, calls, failed: totals.get(PREFIX.failures + name) ?? 0 };
    })
    .sort((a, b) => b.calls - a.calls || (a.name < b.name ? -1 : 1))
    .slice(0, BUSIEST_TOOLS);
}

function countersOf({ organizationId, span, first, last }: Periods): Sql {
  return sql`"CallCounter"
    WHERE "organizationId" = ${organizationId} AND span = ${span}
      AND period BETWEEN ${first} AND ${last}`;
}

function isNamed(prefix: string): Sql {
  return sql`name LIKE ${`${prefix}%`}`;
}

function figuresOf(rows: PeriodRow[]): Figures {
  const total = (status: "succeeded" | "failed" | "refused"): number =>
    rows.reduce((sum, row) => sum + Number(row[status]), 0);
  const histogram: Histogram = new Map();
  for (const counter of rows.flatMap((row) => row.durations?.split(",") ?? [])) {
    const [bucket, count] = counter.slice(PREFIX.duration.length).split("=");
    increase(histogram, Number(bucket), Number(count));
  }
  return {
    calls: total("succeeded") + total("failed") + total("refused"),
    failed: total("failed"),
    refused: total("refused"),
    p50Ms: percentile(histogram, 50),
    p95Ms: percentile(histogram, 95),
  };
}
