import { CalendarClock, Webhook } from "lucide-react";
import type { ReactNode } from "react";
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
          <p key={id} className="flex items-start gap-1.5">
            <Icon className="mt-px size-3.5 shrink-0" />
            <span className="wrap-anywhere">
              {label}
              {!enabled && <span className="text-warning"> · Off</span>}
            </span>
          </p>
        );
      })}
      {triggers.length > SHOWN && <p>and {triggers.length - SHOWN} more</p>}
    </div>
  );
}
