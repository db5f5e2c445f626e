import type { ReactNode } from "react";
import type { Point } from "@/lib/executions/counters/figures";
import type { Span } from "@/lib/executions/counters/periods";
import { formatCount, formatDuration, formatPeriod } from "./formats";

const COLUMNS: Record<string, (point: Point) => string> = {
  Calls: ({ calls }) => formatCount(calls),
  Failed: ({ failed }) => formatCount(failed),
  Refused: ({ refused }) => formatCount(refused),
  Median: ({ p50Ms }) => formatDuration(p50Ms),
  "95th percentile": ({ p95Ms }) => formatDuration(p95Ms),
};

/** All that the charts draw, the latest first. */
export function SeriesTable({ series, span }: { series: Point[]; span: Span }): ReactNode {
  return (
    <details className="text-xs">
      <summary className="w-fit cursor-pointer py-1 text-muted-foreground hover:text-foreground">
        Show the charts as a table
      </summary>
      <div className="mt-2 overflow-x-auto rounded-lg border">
        <table className="w-full text-right tabular-nums">
          <thead className="bg-sidebar text-muted-foreground">
            <tr className="*:p-1.5 *:font-medium sm:*:px-3">
              <th className="text-left">{span === "hour" ? "Hour" : "Day (UTC)"}</th>
              {Object.keys(COLUMNS).map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {series.toReversed().map((point) => (
              <tr key={point.start} className="whitespace-nowrap border-t *:p-1.5 sm:*:px-3">
                <th scope="row" className="text-left font-normal">
                  {formatPeriod(point.start, span)}
                </th>
                {Object.entries(COLUMNS).map(([title, cell]) => (
                  <td key={title}>{cell(point)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
