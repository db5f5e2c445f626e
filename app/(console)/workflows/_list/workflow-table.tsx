import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { useCaller } from "@/app/_ui/caller";
import { countOf } from "@/app/_ui/count-of";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import type { Column } from "@/app/_ui/list-table";
import { NamedList } from "@/app/_ui/named-list";
import { Time } from "@/app/_ui/time";
import { StatusBadge } from "@/app/(console)/history/status-badge";
import { can } from "@/lib/access/permissions";
import type { ListedWorkflow } from "@/lib/workflows/triggers/trigger-view";
import { NodeLogos } from "./node-logos";
import { TriggerOutlines } from "./trigger-outlines";

const COLUMNS: Column<ListedWorkflow>[] = [
  {
    title: "Name",
    cell: ({ id, name, ready, published, triggers }) => (
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Link
          href={`/workflows/${id}`}
          className="wrap-anywhere font-medium after:absolute after:inset-0"
        >
          {name}
        </Link>
        {!ready && <Badge tone="warning">Draft</Badge>}
        {published && <Badge>Tool</Badge>}
        {triggers.length > 0 && (
          <div className="w-full lg:hidden">
            <TriggerOutlines triggers={triggers} />
          </div>
        )}
      </div>
    ),
  },
  {
    title: "Starts",
    isMinor: true,
    cell: ({ triggers }) => <TriggerOutlines triggers={triggers} />,
  },
  {
    title: "Steps",
    isMinor: true,
    cell: ({ nodes }) => (
      <div className="flex items-center gap-2 whitespace-nowrap text-muted-foreground">
        <NodeLogos nodes={nodes} />
        {countOf(nodes.length, "step")}
      </div>
    ),
  },
  {
    title: "Last run",
    cell: ({ lastRun }) => (
      <div className="flex flex-wrap items-center gap-x-2">
        {lastRun && <StatusBadge status={lastRun.status} />}
        <Time iso={lastRun?.startedAt ?? null} />
      </div>
    ),
  },
  { title: "Saved", isMinor: true, cell: ({ savedAt }) => <Time iso={savedAt} /> },
];

export function WorkflowTable(): ReactNode {
  const empty = (
    <EmptyState icon={Workflow} title="No workflows yet">
      {can(useCaller(), "build workflows")
        ? "Start from a template below, or from an empty canvas. The first template runs without any account."
        : "They appear here once an editor builds one."}
    </EmptyState>
  );
  return <NamedList path="/workflows" noun="workflow" columns={COLUMNS} empty={empty} />;
}
