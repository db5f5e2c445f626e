import type { ReactNode } from "react";
import { Link } from "@/app/_ui/link";
import type { BusyTool } from "@/lib/executions/counters/figures";
import { formatCount } from "./formats";
import { Panel } from "./panel";

export function BusiestTools({
  tools,
  history,
}: {
  tools: BusyTool[];
  history: string;
}): ReactNode {
  const most = tools[0]?.calls;
  return (
    <Panel title="Busiest tools">
      {most ? (
        <ol aria-label="Busiest tools" className="grid grid-cols-1 gap-0.5 text-xs">
          {tools.map((tool) => (
            <ToolRow
              key={tool.name}
              {...tool}
              share={tool.calls / most}
              href={`${history}&tool=${encodeURIComponent(tool.name)}`}
            />
          ))}
        </ol>
      ) : (
        <p className="text-muted-foreground">None of these calls named a tool in the catalogue.</p>
      )}
    </Panel>
  );
}

interface RowProps extends BusyTool {
  share: number;
  href: string;
}

function ToolRow({ name, calls, failed, share, href }: RowProps): ReactNode {
  return (
    <li className="relative isolate flex items-center gap-3 px-2 leading-6">
      <span
        className="absolute inset-y-0 left-0 -z-10 rounded bg-primary/10"
        style={{ width: `${share * 100}%` }}
      />
      <Link href={href} className="min-w-0 flex-1 truncate font-mono hover:underline">
        {name}
      </Link>
      {failed > 0 && (
        <Link
          href={`${href}&status=failed`}
          className="whitespace-nowrap text-destructive tabular-nums hover:underline"
        >
          {formatCount(failed)} failed
        </Link>
      )}
      <span className="min-w-12 text-right font-medium tabular-nums">
        {formatCount(calls)}
        <span className="sr-only"> in all</span>
      </span>
    </li>
  );
}
