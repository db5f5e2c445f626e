import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { ChartProps, Measure } from "./chart";
import { Panel } from "./panel";

// Keeps recharts out of the server's memory, and out of the page's first load.
const Chart = dynamic(() => import("./chart").then((module) => module.Chart), {
  ssr: false,
  loading: () => <div role="status" aria-label="Loading" className="h-full rounded bg-muted" />,
});

const CHARTS: { title: string; unit: ChartProps["unit"]; measures: Measure[] }[] = [
  {
    title: "Calls",
    unit: "calls",
    measures: [{ field: "calls", label: "All calls", color: "var(--color-primary)" }],
  },
  {
    title: "Failures",
    unit: "calls",
    measures: [
      { field: "failed", label: "Failed", color: "var(--color-destructive)" },
      { field: "refused", label: "Refused", color: "var(--color-muted-foreground)" },
    ],
  },
  {
    title: "Latency",
    unit: "ms",
    measures: [
      { field: "p50Ms", label: "Median", color: "var(--color-primary)" },
      { field: "p95Ms", label: "95th percentile", color: "var(--color-warning)" },
    ],
  },
];

export function Charts({ series, span }: Pick<ChartProps, "series" | "span">): ReactNode {
  return CHARTS.map(({ title, unit, measures }) => (
    <Panel
      key={title}
      title={title}
      aside={measures.map(({ label, color }) => (
        <span key={label} className="flex items-center gap-1.5">
          <span className="size-2 rounded-xs" style={{ background: color }} />
          {label}
        </span>
      ))}
    >
      <div
        role="img"
        aria-label={`${title} by ${span}. The table after the charts has the figures.`}
        className="h-48"
      >
        <Chart series={series} span={span} unit={unit} measures={measures} />
      </div>
    </Panel>
  ));
}
