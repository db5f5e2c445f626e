"use client";

import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Badge, type Tone } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { CopyText } from "@/app/_ui/copy";
import { Fact, Facts } from "@/app/_ui/facts";
import { TextField } from "@/app/_ui/field";
import { PageHeader, Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { PassingError, useChange, useResource } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import { WaitingPage } from "@/app/_ui/waiting";
import { Asker } from "@/app/(console)/approvals/asker";
import { ExactArguments } from "@/app/(console)/approvals/exact-arguments";
import { reveal } from "@/app/(console)/approvals/reveal";
import type { ApprovalView } from "@/lib/calls/approvals/approval-view";

const BACK = { href: "/approvals", label: "Approvals" };

const STATUSES: Record<ApprovalView["status"], { tone: Tone; label: string; note?: string }> = {
  pending: { tone: "warning", label: "Waiting" },
  approved: {
    tone: "success",
    label: "Approved",
    note: "It runs once the call is repeated. Tell the agent to go on.",
  },
  used: { tone: "success", label: "Used", note: "The call was made. History says how it ended." },
  denied: { tone: "danger", label: "Denied", note: "Nothing was done, and the caller is told so." },
  expired: {
    tone: "neutral",
    label: "Expired",
    note: "Nothing was done. Repeating the call asks again.",
  },
};

export function ApprovalDetail({ path }: { path: string }): ReactNode {
  const { data: approval, error } = useResource<ApprovalView>(path);
  // The same query, which is asked again for as long as the answer can change.
  useResource(path, { isLive: approval?.status === "pending" || approval?.status === "approved" });
  if (!approval) {
    const message = `${error?.message} If you belong to several organizations, switch to the right one.`;
    const isRefused = error && !(error instanceof PassingError);
    return <WaitingPage back={BACK} title="Approval" error={isRefused ? { message } : error} />;
  }

  const { id, status, title, tool, why, account, caller, decidedBy, reason } = approval;
  const { tone, label, note = `${why}, so it needs your approval.` } = STATUSES[status];
  return (
    <>
      <PageHeader
        back={BACK}
        title={
          <>
            {title}
            <Badge tone={tone}>{label}</Badge>
          </>
        }
        description={note}
      />
      <Facts>
        <Fact label="Asked by">
          <Link href={`/history?caller=${caller.id}`} className="hover:underline">
            <Asker {...approval} />
          </Link>
        </Fact>
        <Fact label="Account">
          {account ? (
            <Link href={`/credentials/${account.id}`} className="link">
              {reveal(account.name)}
            </Link>
          ) : (
            "None"
          )}
        </Fact>
        <Fact label="Tool">
          <CopyText text={tool} label="tool name" />
        </Fact>
        <Fact label="Asked">
          <Time iso={approval.createdAt} />
        </Fact>
        {decidedBy ? (
          <Fact label="Decided by">{reason ? `${decidedBy}: “${reason}”` : decidedBy}</Fact>
        ) : (
          <Fact label="Expires">
            <Time iso={approval.expiresAt} />
          </Fact>
        )}
        <Fact label="ID">
          <CopyText text={id} label="approval id" />
        </Fact>
      </Facts>
      <Section title="Arguments">
        <ExactArguments approval={approval} />
      </Section>
      <Decision path={path} isOpen={status === "pending"} />
    </>
  );
}

/** It comes after the arguments, so that whoever decides has scrolled past all of them. */
function Decision({ path, isOpen }: { path: string; isOpen: boolean }): ReactNode {
  const change = useChange("POST", path);
  const [reason, setReason] = useState("");
  const isBusy = change.isPending || change.isSuccess;
  return (
    <>
      <Alert>{change.error?.message}</Alert>
      {isOpen && (
        <div className="grid grid-cols-2 items-end gap-2 sm:grid-cols-[minmax(0,1fr)_auto_auto]">
          <div className="max-sm:col-span-2">
            <TextField
              label="Reason, if you deny it"
              placeholder="Optional. The agent is told."
              maxLength={500}
              value={reason}
              onChange={(event) => setReason(event.target.value)}
            />
          </div>
          <Button
            variant="outline"
            disabled={isBusy}
            onClick={() => change.mutate({ decision: "deny", reason })}
          >
            Deny
          </Button>
          <Button disabled={isBusy} onClick={() => change.mutate({ decision: "approve" })}>
            Approve
          </Button>
        </div>
      )}
    </>
  );
}
