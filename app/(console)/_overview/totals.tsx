import type { ReactNode } from "react";
import { Link } from "@/app/_ui/link";
import type { Figures } from "@/lib/executions/counters/figures";
import { formatCount, formatDuration, formatShare } from "./formats";

export function Totals({ totals, history }: { totals: Figures; history: string }): ReactNode {
  const { calls, failed, refused, p50Ms, p95Ms } = totals;
  return (
    <ul aria-label="Totals" className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      <Total label="Calls" value={formatCount(calls)} href={history}>
        {formatShare(calls - failed - refused, calls)} succeeded
      </Total>
      <Total label="Failed" value={formatCount(failed)} href={`${history}&status=failed`}>
        {formatShare(failed, calls)} of calls
      </Total>
      <Total label="Refused" value={formatCount(refused)} href={`${history}&status=refused`}>
        {formatShare(refused, calls)} of calls
      </Total>
      <Total label="Median latency" value={formatDuration(p50Ms)}>
        {p95Ms === null ? "No call ran" : `95% within ${formatDuration(p95Ms)}`}
      </Total>
    </ul>
  );
}

interface Props {
  label: string;
  value: string;
  /** Where the calls behind the figure are listed. */
  href?: string;
  children: ReactNode;
}

function Total({ label, value, href, children }: Props): ReactNode {
  const layout = "grid gap-0.5 rounded-lg border px-4 py-3";
  const content = (
    <>
      <span className="text-muted-foreground">{label}</span>
      <span className="font-semibold text-2xl tabular-nums tracking-tight">{value}</span>
      <span className="text-muted-foreground text-xs">{children}</span>
    </>
  );
  if (!href) return <li className={layout}>{content}</li>;
  return (
    <li className="grid">
      <Link href={href} className={`${layout} hover:bg-sidebar`}>
        {content}
      </Link>
    </li>
  );
}
