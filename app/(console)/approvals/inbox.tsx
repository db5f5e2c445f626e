"use client";

import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Choice } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import { Placeholder } from "@/app/_ui/waiting";
import type { ApprovalView } from "@/lib/calls/approvals/approval-view";
import { Asker } from "./asker";
import { DecideTogether } from "./decide-together";
import { ExactArguments } from "./exact-arguments";
import { reveal } from "./reveal";

export function Inbox(): ReactNode {
  const query = useList<ApprovalView>("/approvals?limit=200", { isLive: true });
  const [ticked, setTicked] = useState<string[]>([]);
  const [report, setReport] = useState("");
  const approvals = query.data?.pages.flatMap((page) => page.items);
  if (!approvals) return <Placeholder error={query.error} />;

  const chosen = approvals.filter(({ id }) => ticked.includes(id));
  return (
    <div className="grid grid-cols-1 gap-3">
      <Alert>{query.error?.message}</Alert>
      <p role="status" className="text-muted-foreground empty:sr-only">
        {report}
      </p>
      <div
        hidden={approvals.length === 0}
        className="sticky top-0 z-10 flex items-center gap-2 bg-background py-2 pl-4"
      >
        <div className="grow">
          <Choice
            type="checkbox"
            label={`Select all ${approvals.length}`}
            checked={chosen.length === approvals.length}
            onChange={({ target }) =>
              setTicked(target.checked ? approvals.map(({ id }) => id) : [])
            }
          />
        </div>
        <DecideTogether decision="deny" chosen={chosen} onDone={setReport} />
        <DecideTogether decision="approve" chosen={chosen} onDone={setReport} />
      </div>
      {approvals.map((approval) => (
        <Request
          key={approval.id}
          approval={approval}
          isTicked={ticked.includes(approval.id)}
          onTick={(isTicked) =>
            setTicked(
              isTicked ? [...ticked, approval.id] : ticked.filter((id) => id !== approval.id),
            )
          }
        />
      ))}
      {approvals.length === 0 && (
        <EmptyState icon={ShieldCheck} title="Nothing is waiting">
          A call that needs approval appears here at once. Choose which calls do in the policy of
          each{" "}
          <Link href="/keys" className="link">
            key
          </Link>{" "}
          or{" "}
          <Link href="/apps" className="link">
            app
          </Link>
          .
        </EmptyState>
      )}
      {query.hasNextPage && (
        <Button
          variant="outline"
          className="justify-self-center"
          onClick={() => query.fetchNextPage()}
        >
          Show older
        </Button>
      )}
    </div>
  );
}

function Request(props: {
  approval: ApprovalView;
  isTicked: boolean;
  onTick(isTicked: boolean): void;
}): ReactNode {
  const { approval, isTicked, onTick } = props;
  const { id, title, effect, account, createdAt } = approval;
  return (
    <article className="grid grid-cols-1 gap-3 rounded-lg border p-4">
      <div className="flex items-start gap-2">
        <input
          type="checkbox"
          aria-label={`Select ${title}`}
          className="mt-0.5 size-4 shrink-0 accent-primary"
          checked={isTicked}
          onChange={(event) => onTick(event.target.checked)}
        />
        <div className="wrap-anywhere grow">
          <h2 className="flex flex-wrap items-center gap-x-2 font-medium">
            {title}
            {effect === "destructive" && <Badge tone="danger">Destructive</Badge>}
          </h2>
          <p className="text-muted-foreground text-xs">
            Asked by <Asker {...approval} />
            {account && `, with the account “${reveal(account.name)}”`} · <Time iso={createdAt} />
          </p>
        </div>
        <Button asChild variant="outline" size="small">
          <Link href={`/approvals/${id}`}>Review</Link>
        </Button>
      </div>
      <ExactArguments approval={approval} />
    </article>
  );
}
