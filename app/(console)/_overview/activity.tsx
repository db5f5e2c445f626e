import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { useCaller } from "@/app/_ui/caller";
import { cn } from "@/app/_ui/cn";
import { countOf } from "@/app/_ui/count-of";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import { can } from "@/lib/access/permissions";
import type { OverviewReport } from "@/lib/executions/counters/overview";
import type { Range } from "@/lib/executions/counters/periods";
import { BusiestTools } from "./busiest-tools";
import { Charts } from "./charts";
import { addressOf, RANGE_LABELS, RANGE_NAMES } from "./ranges";
import { SeriesTable } from "./series-table";
import { Totals } from "./totals";

interface Props {
  report: OverviewReport;
  range: Range;
  /** The report is still that of the range before. */
  isStale: boolean;
}

export function Activity({ report, range, isStale }: Props): ReactNode {
  // From the report's own start, so that history lists the very calls that were counted.
  const history = `/history?from=${report.series[0]?.start}`;
  return (
    <section aria-busy={isStale} className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div>
          <h2 className="font-semibold">Activity</h2>
          <p className="text-muted-foreground text-xs">{describePeriods(report)}</p>
        </div>
        <RangePicker current={range} />
      </div>
      <div className={cn("grid grid-cols-1 gap-3", isStale && "opacity-60")}>
        {report.totals.calls === 0 ? (
          <NoCalls range={range} hasEarlierCalls={report.steps.call} />
        ) : (
          <>
            <Totals totals={report.totals} history={history} />
            <div className="grid grid-cols-1 gap-3 lg:grid-cols-2">
              <Charts series={report.series} span={report.span} />
              <BusiestTools tools={report.busiestTools} history={history} />
            </div>
            <SeriesTable series={report.series} span={report.span} />
          </>
        )}
      </div>
    </section>
  );
}

function describePeriods({ span, series, historyDays }: OverviewReport): string {
  if (span === "hour") return `By hour, in ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
  // Without this, days that were pruned would read as days without calls.
  const kept = `Calls are kept for ${countOf(historyDays, "day")}.`;
  return historyDays < series.length ? `By day, in UTC. ${kept}` : "By day, in UTC.";
}

function RangePicker({ current }: { current: Range }): ReactNode {
  return (
    <ul aria-label="Range" className="flex rounded-md bg-muted p-0.5">
      {RANGE_NAMES.map((range) => (
        <li key={range}>
          <Link
            href={addressOf(range)}
            scroll={false}
            aria-current={range === current || undefined}
            className="block rounded px-2.5 py-1.5 font-medium text-muted-foreground text-xs hover:text-foreground aria-[current]:bg-background aria-[current]:text-foreground aria-[current]:shadow-xs"
          >
            {RANGE_LABELS[range]}
          </Link>
        </li>
      ))}
    </ul>
  );
}

function NoCalls({
  range,
  hasEarlierCalls,
}: {
  range: Range;
  hasEarlierCalls: boolean;
}): ReactNode {
  const mayRunTools = can(useCaller(), "run tools");
  if (hasEarlierCalls) {
    return (
      <EmptyState icon={ChartColumn} title={`No calls in the last ${RANGE_LABELS[range]}`}>
        Earlier ones are in{" "}
        <Link href="/history" className="link">
          history
        </Link>
        .
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ChartColumn} title="No calls to show">
      Calls, failures and latency appear here once{" "}
      {mayRunTools ? "you or your agents call" : "an editor or an agent calls"} a tool from the{" "}
      <Link href="/catalogue" className="link">
        catalogue
      </Link>
      .
    </EmptyState>
  );
}
