"use client";

import { Package } from "lucide-react";
import type { ReactNode } from "react";
import { useCaller } from "@/app/_ui/caller";
import { CopyText } from "@/app/_ui/copy";
import { countOf } from "@/app/_ui/count-of";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { useList } from "@/app/_ui/rest";
import { can } from "@/lib/access/permissions";
import type { ToolsetView } from "@/lib/catalog/toolsets/toolset-fields";

const COLUMNS: Column<ToolsetView>[] = [
  {
    title: "Name",
    cell: ({ id, name }) => (
      <Link href={`/toolsets/${id}`} className="wrap-anywhere font-medium hover:underline">
        {name}
      </Link>
    ),
  },
  {
    title: "Tools",
    cell: ({ tools }) => <span className="whitespace-nowrap">{countOf(tools.length, "tool")}</span>,
  },
  {
    title: "MCP URL",
    isMinor: true,
    cell: ({ name, url }) => <CopyText text={url} label={`URL of ${name}`} />,
  },
];

export function ToolsetTable(): ReactNode {
  const mayCreate = can(useCaller(), "manage their own toolsets");
  const empty = (
    <EmptyState icon={Package} title="No toolsets yet">
      {mayCreate ? "Create one" : "Ask an editor to create one"} for an agent that has a single job,
      such as support or releases.
    </EmptyState>
  );
  return <ListTable query={useList<ToolsetView>("/toolsets")} columns={COLUMNS} empty={empty} />;
}
