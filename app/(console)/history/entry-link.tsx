import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/app/_ui/link";
import { type Entry, isCall } from "./entries";

const WHOLE_ROW = "wrap-anywhere font-medium after:absolute after:inset-0";

/** Names a row of history, and makes all of the row a link. */
export function EntryLink({ entry }: { entry: Entry }): ReactNode {
  if (!isCall(entry)) {
    return (
      <Link href={`/history/runs/${entry.id}`} className={`${WHOLE_ROW} flex items-center gap-1.5`}>
        <Workflow className="size-4 shrink-0 text-primary" />
        <span className="sr-only">Run of </span>
        <span className="line-clamp-2">{entry.workflow.name}</span>
      </Link>
    );
  }
  return (
    <>
      <Link
        href={`/history/${entry.id}`}
        className={`${WHOLE_ROW} font-mono text-[13px] max-sm:text-xs`}
      >
        {entry.tool || "(no name)"}
      </Link>
      {entry.runId && (
        <Link
          href={`/history/runs/${entry.runId}`}
          className="relative ml-2 whitespace-nowrap text-muted-foreground text-xs underline underline-offset-2"
        >
          in a run
        </Link>
      )}
    </>
  );
}
