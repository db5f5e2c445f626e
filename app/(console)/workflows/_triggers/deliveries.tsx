import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Badge, type Tone } from "@/app/_ui/badge";
import { Link } from "@/app/_ui/link";
import { useResource } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { Listing } from "@/lib/infra/database/paging";
import type { Delivery } from "@/lib/workflows/triggers/deliveries";

const OUTCOMES: Record<Delivery["outcome"], [label: string, tone: Tone]> = {
  started: ["Started", "success"],
  duplicate: ["Repeat", "neutral"],
  ignored: ["Ignored", "neutral"],
  handshake: ["Handshake", "neutral"],
  refused: ["Refused", "danger"],
};

export function Deliveries({ triggerId }: { triggerId: string }): ReactNode {
  const path = `/triggers/${triggerId}/deliveries`;
  const { data, error } = useResource<Listing<Delivery>>(path, { isLive: true });
  if (!data) return <Alert>{error?.message}</Alert>;
  if (data.items.length === 0) {
    return (
      <p className="text-muted-foreground text-xs">None yet. They appear here as they come.</p>
    );
  }
  return (
    <ul className="divide-y text-xs">
      {data.items.map(({ id, time, outcome, event, reason, runId }) => (
        <li key={id} className="grid grid-cols-1 gap-1 py-1.5">
          <div className="flex items-center gap-2">
            <Badge tone={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>
            <code className="grow truncate">{event}</code>
            {runId && (
              <Link href={`/history/runs/${runId}`} className="link shrink-0">
                View run
              </Link>
            )}
            <Time iso={time} />
          </div>
          {reason && <p className="text-muted-foreground">{reason}</p>}
        </li>
      ))}
    </ul>
  );
}
