import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Badge } from "@/app/_ui/badge";
import { CodeBlock } from "@/app/_ui/copy";
import { Link } from "@/app/_ui/link";
import { Notice } from "@/app/_ui/notice";
import { exactTime } from "@/app/_ui/time";
import { StatusBadge } from "@/app/(console)/history/status-badge";
import { isCut } from "@/lib/executions/cut-payload";
import type { ItemView } from "@/lib/workflows/runs/item-view";
import { ModelWrote } from "./model-wrote";

export function ItemCard({ item, startsOpen }: { item: ItemView; startsOpen: boolean }): ReactNode {
  const { position, status, branch, tries, waiting, error, notice, outputs, executionId } = item;
  return (
    <li>
      <details open={startsOpen || status === "failed"} className="group rounded-lg border">
        <summary className="flex cursor-pointer list-none items-center gap-2 px-2.5 py-2">
          <ChevronRight className="size-4 text-muted-foreground group-open:rotate-90" />
          <span className="grow truncate font-medium">Item {position}</span>
          {tries > 1 && <Badge>{tries} tries</Badge>}
          {branch && <Badge>{branch}</Badge>}
          <StatusBadge status={status} />
        </summary>
        <div className="grid grid-cols-1 gap-2 px-2.5 pb-2.5 text-xs">
          <Alert>{[error?.code, error?.message].filter(Boolean).join(": ")}</Alert>
          <Notice>
            {waiting && `It waits (${waiting.reason}) until ${exactTime(waiting.until)}.`}
          </Notice>
          {waiting?.reason === "approval" && (
            <Link href="/approvals" className="link w-fit">
              Open the approvals inbox
            </Link>
          )}
          <Notice>{notice}</Notice>
          <ModelWrote written={item.written} />
          <Outputs outputs={outputs} />
          {executionId && (
            <Link href={`/history/${executionId}`} className="link w-fit">
              Open its call
            </Link>
          )}
        </div>
      </details>
    </li>
  );
}

function Outputs({ outputs }: { outputs: unknown }): ReactNode {
  if (isCut(outputs)) {
    return (
      <>
        <Notice>Only the beginning is shown. Later steps got all of it.</Notice>
        <CodeBlock text={outputs.preview} label="output" />
      </>
    );
  }
  if (!Array.isArray(outputs) || outputs.length === 0) return null;
  return (
    <CodeBlock
      text={JSON.stringify(outputs.length > 1 ? outputs : outputs[0], null, 2)}
      label="output"
    />
  );
}
