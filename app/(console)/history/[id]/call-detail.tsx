"use client";

import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { IfPermitted } from "@/app/_ui/caller";
import { CopyText } from "@/app/_ui/copy";
import { Fact, Facts } from "@/app/_ui/facts";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { useResource } from "@/app/_ui/rest";
import { exactTime } from "@/app/_ui/time";
import { WaitingPage } from "@/app/_ui/waiting";
import { StatusBadge } from "@/app/(console)/history/status-badge";
import { credentialOf, useNames } from "@/app/(console)/history/use-names";
import { isCut } from "@/lib/executions/cut-payload";
import type { ExecutionView } from "@/lib/executions/history";
import { isJsonObject } from "@/lib/infra/json";
import { Payloads } from "./payloads";

const BACK = { href: "/history", label: "History" };

const DESCRIPTIONS: Partial<Record<ExecutionView["status"], string>> = {
  refused: "Patchbay stopped this call before the tool ran.",
  running: "This is a long job. Its result appears here when it ends.",
};

export function CallDetail({ id }: { id: string }): ReactNode {
  const path = `/executions/${encodeURIComponent(id)}`;
  const { data: call, error } = useResource<ExecutionView>(path);
  // The same query, which is asked again for as long as the call runs.
  useResource(path, { isLive: call?.status === "running" });
  if (!call) return <WaitingPage back={BACK} title="Call" error={error} />;

  return (
    <>
      <PageHeader
        back={BACK}
        title={
          <>
            <span className="font-mono text-lg">{call.tool || "(no name)"}</span>
            <StatusBadge status={call.status} />
          </>
        }
        description={DESCRIPTIONS[call.status]}
        action={<RunAgain call={call} />}
      />
      <Alert>{[call.error?.code, call.error?.message].filter(Boolean).join(": ")}</Alert>
      <CallFacts call={call} />
      <Payloads call={call} />
    </>
  );
}

/** The form needs a tool that exists, and the whole of the arguments. */
function RunAgain({ call }: { call: ExecutionView }): ReactNode {
  if (call.status === "running") return null;
  if (!call.provider || !isJsonObject(call.arguments) || isCut(call.arguments)) return null;
  return (
    <IfPermitted to="run tools">
      <Button asChild variant="outline">
        <Link href={`/catalogue/${call.provider}/${call.tool}?from=${call.id}`}>
          <RotateCw />
          Run again
        </Link>
      </Button>
    </IfPermitted>
  );
}

const CALLER_LABELS: Record<string, string> = {
  key: "API key",
  grant: "Connected app",
  user: "Person",
};

function CallFacts({ call }: { call: ExecutionView }): ReactNode {
  const { credentials } = useNames([call]);
  const credentialId = credentialOf(call)?.id;
  const [reference] = Object.values(call.credentials);
  return (
    <Facts>
      <Fact label="Tool">
        <FilterLink filter="tool" value={call.tool} name={call.tool} />
      </Fact>
      <Fact label={CALLER_LABELS[call.caller.kind] ?? "Caller"}>
        <FilterLink filter="caller" value={call.caller.id} name={call.caller.name} />
      </Fact>
      <Fact label="Credential">
        <FilterLink
          filter="credential"
          value={credentialId}
          name={credentialId && credentials.get(credentialId)}
        />
      </Fact>
      <Fact label="Started">{exactTime(call.startedAt)}</Fact>
      <Fact label="Duration">
        {call.status === "running" ? "Still running" : `${call.durationMs} ms`}
      </Fact>
      <Fact label="Through">
        {["mcp", "rest"].includes(call.source) ? (
          call.source.toUpperCase()
        ) : (
          <span className="capitalize">{call.source}</span>
        )}
      </Fact>
      {call.runId && (
        <Fact label="Step of">
          <Link href={`/history/runs/${call.runId}`} className="link">
            A workflow run
          </Link>
        </Fact>
      )}
      <Fact label="Call ID">
        <CopyText text={call.id} label="call ID" />
      </Fact>
      {call.requestId && (
        <Fact label="Request ID">
          <CopyText text={call.requestId} label="request ID" />
        </Fact>
      )}
      {reference && (
        <Fact label="Credential reference">
          <CopyText text={reference} label="reference" />
        </Fact>
      )}
    </Facts>
  );
}

function FilterLink(props: { filter: string; value?: string; name?: string }): ReactNode {
  const { filter, value, name } = props;
  if (!value) return "None";
  return (
    <Link
      href={{ pathname: "/history", query: { [filter]: value } }}
      title={`Show all calls with this ${filter}`}
      className="link"
    >
      {name}
    </Link>
  );
}
