import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import type { Figures, Point } from "@/lib/executions/counters/figures";
import type { Span } from "@/lib/executions/counters/periods";
import {
  formatCount,
  formatDuration,
  formatExactDuration,
  formatPeriod,
  formatShortCount,
  formatTick,
} from "./formats";

export interface Measure {
  field: keyof Figures;
  label: string;
  color: string;
}

export interface ChartProps {
  series: Point[];
  span: Span;
  /** Calls are drawn as stacked bars, and durations as lines. */
  unit: "calls" | "ms";
  measures: Measure[];
}

const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: "var(--color-muted-foreground)", fontSize: 11 },
};

const TOOLTIP = {
  background: "var(--color-popover)",
  borderColor: "var(--color-border)",
  borderRadius: 6,
  fontSize: 12,
  padding: "6px 10px",
};

export function Chart({ series, span, unit, measures }: ChartProps): ReactNode {
  const isCount = unit === "calls";
  return (
    // The table serves keyboards and screen readers, so the drawing takes no focus.
    <ComposedChart
      responsive
      data={series}
      accessibilityLayer={false}
      margin={{ top: 8, right: 4, bottom: 0, left: 0 }}
      className="size-full [&_*]:outline-none"
    >
      <CartesianGrid vertical={false} stroke="var(--color-border)" />
      <XAxis
        {...AXIS}
        dataKey="start"
        scale="band"
        height={22}
        minTickGap={24}
        interval="equidistantPreserveStart"
        tickFormatter={(start) => formatTick(start, span)}
      />
      <YAxis
        {...AXIS}
        width={52}
        allowDecimals={false}
        tickFormatter={isCount ? formatShortCount : formatExactDuration}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: "var(--color-input)" }}
        contentStyle={TOOLTIP}
        itemStyle={{ padding: 0 }}
        separator=": "
        labelFormatter={(start) => formatPeriod(String(start), span)}
        formatter={(value) => (isCount ? formatCount : formatDuration)(Number(value))}
      />
      {measures.map(({ field, label, color }) => {
        const shared = { dataKey: field, name: label, fill: color, isAnimationActive: false };
        // Without a dot, a period between two empty ones would not be drawn at all.
        return isCount ? (
          <Bar key={field} {...shared} stackId="calls" maxBarSize={28} />
        ) : (
          <Line key={field} {...shared} stroke={color} strokeWidth={1.5} dot={{ r: 1.5 }} />
        );
      })}
    </ComposedChart>
  );
}
