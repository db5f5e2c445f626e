"use client";

import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { CodeBlock, CopyText } from "@/app/_ui/copy";
import { PageHeader, Section } from "@/app/_ui/headings";
import { Placeholder } from "@/app/_ui/list-table";
import { useResource } from "@/app/_ui/rest";
import { exactTime } from "@/app/_ui/time";
import { StatusBadge } from "@/app/(console)/history/status-badge";
import type { ExecutionView } from "@/lib/executions/history";

const BACK = { href: "/history", label: "History" };

export function CallDetail({ id }: { id: string }): ReactNode {
  const { data: call, error } = useResource<ExecutionView>(`/executions/${encodeURIComponent(id)}`);
  if (!call) {
    return (
      <>
        <PageHeader back={BACK} title="Call" />
        {error ? <Alert>{error.message}</Alert> : <Placeholder />}
      </>
    );
  }

  const [reference] = Object.values(call.credentials);
  return (
    <>
      <PageHeader
        back={BACK}
        title={
          <>
            <span className="font-mono text-lg">{call.tool}</span>
            <StatusBadge status={call.status} />
          </>
        }
      />
      <Alert>{call.error && `${call.error.code}: ${call.error.message}`}</Alert>
      <dl className="grid grid-cols-1 gap-x-8 gap-y-3 rounded-lg border p-4 sm:grid-cols-2 lg:grid-cols-3">
        <Fact label="Started">{exactTime(call.startedAt)}</Fact>
        <Fact label="Duration">{call.durationMs} ms</Fact>
        <Fact label="Through">{call.source.toUpperCase()}</Fact>
        <Fact label={call.caller.kind === "key" ? "API key" : "Person"}>{call.caller.name}</Fact>
        <Fact label="Credential">
          {reference ? <CopyText text={reference} label="reference" /> : "None"}
        </Fact>
        <Fact label="Call ID">
          <CopyText text={call.id} label="call ID" />
        </Fact>
      </dl>
      <Section title="Arguments">
        <CodeBlock text={JSON.stringify(call.arguments, null, 2)} label="arguments" />
      </Section>
      {call.output !== null && (
        <Section title="Output">
          <CodeBlock text={JSON.stringify(call.output, null, 2)} label="output" />
        </Section>
      )}
    </>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-muted-foreground text-xs">{label}</dt>
      <dd className="wrap-anywhere flex min-h-7 items-center">{children}</dd>
    </div>
  );
}
