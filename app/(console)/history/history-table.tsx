"use client";

import { Activity } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { EmptyState } from "@/app/_ui/empty-state";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { ExecutionView } from "@/lib/executions/history";
import { StatusBadge } from "./status-badge";

const COLUMNS: Column<ExecutionView>[] = [
  {
    title: "Tool",
    cell: ({ id, tool }) => (
      <Link
        href={`/history/${id}`}
        prefetch={false}
        className="wrap-anywhere font-medium font-mono text-[13px] after:absolute after:inset-0"
      >
        {tool || "(no name)"}
      </Link>
    ),
  },
  {
    title: "Status",
    cell: ({ status, error }) => (
      <>
        <StatusBadge status={status} />
        <code className="ml-2 text-muted-foreground text-xs max-lg:hidden">{error?.code}</code>
      </>
    ),
  },
  { title: "Caller", isMinor: true, cell: ({ caller }) => caller.name },
  {
    title: "Duration",
    isMinor: true,
    cell: ({ durationMs }) => (
      <span className="text-muted-foreground tabular-nums">{durationMs} ms</span>
    ),
  },
  { title: "When", cell: ({ startedAt }) => <Time iso={startedAt} /> },
];

export function HistoryTable(): ReactNode {
  const query = useList<ExecutionView>("/executions", { isLive: true });
  const empty = (
    <EmptyState icon={Activity} title="No calls yet">
      Connect a client from the{" "}
      <Link href="/catalogue" className="link">
        catalogue
      </Link>{" "}
      and ask it to use a tool.
    </EmptyState>
  );
  return <ListTable query={query} columns={COLUMNS} empty={empty} />;
}
