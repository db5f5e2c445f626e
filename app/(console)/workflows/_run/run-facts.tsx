import type { ReactNode } from "react";
import { CopyText } from "@/app/_ui/copy";
import { Link } from "@/app/_ui/link";
import { Time } from "@/app/_ui/time";
import type { RunView } from "@/lib/workflows/runs/run-view";

export function RunFacts({
  run,
  onOpen,
}: {
  run: RunView;
  onOpen(runId: string): void;
}): ReactNode {
  const { id, workflow, startedBy, source, startedAt, retryOf } = run;
  return (
    <div className="flex flex-wrap items-center gap-x-4 px-1 text-muted-foreground text-xs">
      <span className="wrap-anywhere">
        Version {workflow.version}, started <Time iso={startedAt} /> by {startedBy.name} ({source})
      </span>
      {retryOf && (
        <button type="button" className="link cursor-pointer" onClick={() => onOpen(retryOf)}>
          The run that it retries
        </button>
      )}
      <Link href={`/history?run=${id}`} className="link">
        Calls of this run
      </Link>
      <span className="ml-auto max-md:hidden">
        <CopyText text={id} label="run ID" />
      </span>
    </div>
  );
}
