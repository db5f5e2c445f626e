import { CalendarClock, Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import type { ListedWorkflow } from "@/lib/workflows/triggers/trigger-view";

const SHOWN = 2;

/** What starts a workflow by itself, with those that are on first. */
export function TriggerOutlines({ triggers }: Pick<ListedWorkflow, "triggers">): ReactNode {
  const sorted = triggers.toSorted((a, b) => Number(b.enabled) - Number(a.enabled));
  return (
    <div className="grid gap-0.5 text-muted-foreground text-xs">
      {triggers.length === 0 && "On request"}
      {sorted.slice(0, SHOWN).map(({ id, kind, label, enabled }) => {
        const Icon = kind === "schedule" ? CalendarClock : Webhook;
        return (
          <p key={id} className="flex items-center gap-1.5">
            <Icon className="size-3.5 shrink-0" />
            <span className="wrap-anywhere">{label}</span>
            {!enabled && <Badge>Off</Badge>}
          </p>
        );
      })}
      {triggers.length > SHOWN && <p>and {triggers.length - SHOWN} more</p>}
    </div>
  );
}
