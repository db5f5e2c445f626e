"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { countOf } from "@/app/_ui/count-of";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { Notice } from "@/app/_ui/notice";
import { useDownloadLink, useResource } from "@/app/_ui/rest";
import { Placeholder } from "@/app/_ui/waiting";
import type { ExecutionView } from "@/lib/executions/history";
import type { Listing } from "@/lib/infra/database/paging";
import { isCall } from "./entries";
import { FilterBar, type ToolGroup } from "./filter-bar";
import { HistoryTable } from "./history-table";
import { useEntries } from "./use-entries";
import { useApiQuery, useFilters } from "./use-filters";
import { useNames } from "./use-names";

const LIST = "/executions?payloads=false";

export function HistoryView({ tools }: { tools: ToolGroup[] }): ReactNode {
  const filters = useApiQuery();
  const days = useResource<{ historyDays: number }>("/organization").data?.historyDays;
  const kept = days ? `, kept for ${countOf(days, "day")}` : "";
  const exports = filters !== undefined && (
    <div className="flex gap-2">
      <ExportButton label="CSV" query={`format=csv&${filters}`} />
      <ExportButton label="JSON Lines" query={`format=jsonl&${filters}`} />
    </div>
  );
  return (
    <>
      <PageHeader
        title="History"
        description={`Every call and workflow run${kept}. New ones appear by themselves.`}
        action={exports}
      />
      {filters === undefined ? <Placeholder /> : <Calls tools={tools} filters={filters} />}
    </>
  );
}

function Calls({ tools, filters }: { tools: ToolGroup[]; filters: string }): ReactNode {
  const query = useEntries(LIST, filters);
  // Unfiltered, so that choosing one caller leaves the others to choose from.
  const recent = useResource<Listing<ExecutionView>>(`${LIST}&limit=200`).data;
  const shown = query.data?.pages.flatMap(({ items }) => items).filter(isCall) ?? [];
  const names = useNames([...(recent?.items ?? []), ...shown]);
  const { run } = useFilters();
  return (
    <div className="grid grid-cols-1 gap-3">
      <FilterBar tools={tools} {...names} />
      {run && (
        <Notice>
          These are the calls of{" "}
          <Link href={`/history/runs/${encodeURIComponent(run)}`} className="link">
            one workflow run
          </Link>
          . Its conditions and other built-in steps make none.
        </Notice>
      )}
      <HistoryTable query={query} credentials={names.credentials} />
    </div>
  );
}

function ExportButton({ label, query }: { label: string; query: string }): ReactNode {
  return (
    <Button asChild variant="outline">
      <a
        href={useDownloadLink(`/executions/export?${query}`)}
        download
        title="Export every call that matches the filters"
      >
        <Download />
        <span className="sr-only">Export as </span>
        {label}
      </a>
    </Button>
  );
}
