import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";

/** Someone saved while this form was open. Neither policy is lost without asking. */
export function ChangedElsewhere(props: { onLoad(): void; onReplace(): void }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2 rounded-md border border-warning/30 bg-warning/5 px-3 py-2">
      <p role="alert" className="w-full text-warning">
        Someone has changed this policy since you opened it. Theirs applies, and yours is not saved.
      </p>
      <Button asChild variant="outline" size="small">
        <a href={location.pathname} target="_blank" rel="noreferrer">
          See theirs in a new tab
        </a>
      </Button>
      <Button variant="outline" size="small" onClick={props.onLoad}>
        Discard mine
      </Button>
      <Button variant="outline" size="small" onClick={props.onReplace}>
        Replace theirs with mine
      </Button>
    </div>
  );
}
