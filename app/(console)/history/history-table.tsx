"use client";

import { Activity, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { IfPermitted } from "@/app/_ui/caller";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import { type Column, ListTable, type Rows } from "@/app/_ui/list-table";
import { Time } from "@/app/_ui/time";
import { durationOf, type Entry, isCall } from "./entries";
import { EntryLink } from "./entry-link";
import { StatusBadge } from "./status-badge";
import { changeFilters, clearFilters, useFilters } from "./use-filters";
import { credentialOf, type Names } from "./use-names";

function columnsWith(credentials: Names): Column<Entry>[] {
  return [
    {
      title: "Tool or workflow",
      cell: (entry) => <EntryLink entry={entry} />,
    },
    {
      title: "Status",
      cell: ({ status, error, startedAt }) => (
        <>
          <StatusBadge status={status} />
          <code className="ml-2 text-muted-foreground text-xs max-xl:hidden">{error?.code}</code>
          <p className="mt-0.5 text-xs lg:hidden">
            <Time iso={startedAt} />
          </p>
        </>
      ),
    },
    {
      title: "Caller",
      isMinor: true,
      cell(entry) {
        const { id, name } = isCall(entry) ? entry.caller : entry.startedBy;
        return <FilterButton filter="caller" id={id} name={name} />;
      },
    },
    {
      title: "Credential",
      isMinor: true,
      cell(entry) {
        const id = isCall(entry) && credentialOf(entry)?.id;
        return id && <FilterButton filter="credential" id={id} name={credentials.get(id)} />;
      },
    },
    {
      title: "Duration",
      isMinor: true,
      cell: (entry) => (
        <span className="whitespace-nowrap text-muted-foreground tabular-nums">
          {durationOf(entry)}
        </span>
      ),
    },
    { title: "When", isMinor: true, cell: ({ startedAt }) => <Time iso={startedAt} /> },
  ];
}

function FilterButton(props: {
  filter: "caller" | "credential";
  id: string;
  name?: string;
}): ReactNode {
  return (
    <button
      type="button"
      title={`Show only calls with this ${props.filter}`}
      className="relative block max-w-40 cursor-pointer truncate underline-offset-2 hover:underline"
      onClick={() => changeFilters({ [props.filter]: props.id })}
    >
      {props.name}
    </button>
  );
}

interface Props {
  query: Rows<Entry>;
  credentials: Names;
}

export function HistoryTable({ query, credentials }: Props): ReactNode {
  const isFiltered = Object.keys(useFilters()).length > 0;
  const empty = isFiltered ? (
    <EmptyState icon={SearchX} title="No calls match">
      Try a longer time, or{" "}
      <button type="button" className="link cursor-pointer" onClick={clearFilters}>
        show every call
      </button>
      .
    </EmptyState>
  ) : (
    <EmptyState icon={Activity} title="No calls yet">
      Calls by people and by their agents appear here.
      <IfPermitted to="run tools">
        {" "}
        <Link href="/connect" className="link">
          Connect a client
        </Link>
        , or run a tool from the{" "}
        <Link href="/catalogue" className="link">
          catalogue
        </Link>
        .
      </IfPermitted>
    </EmptyState>
  );
  return <ListTable query={query} columns={columnsWith(credentials)} empty={empty} />;
}
