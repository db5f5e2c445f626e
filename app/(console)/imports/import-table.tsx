"use client";

import { Import } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { CopyText } from "@/app/_ui/copy";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { useList } from "@/app/_ui/rest";
import type { ImportSummary } from "@/lib/imports/schemas";

const COLUMNS: Column<ImportSummary>[] = [
  {
    title: "Name",
    cell: ({ id, name, previewId, isHidden }) => (
      <span className="flex flex-wrap items-center gap-2">
        <ProviderLogo providerId={id} />
        <Link href={`/imports/${id}`} className="wrap-anywhere font-medium hover:underline">
          {name}
        </Link>
        {previewId && <Badge tone="warning">To review</Badge>}
        {isHidden && <Badge tone="danger">Not served</Badge>}
      </span>
    ),
  },
  { title: "ID", cell: ({ id, name }) => <CopyText text={id} label={`id of ${name}`} /> },
  {
    title: "Source",
    isMinor: true,
    cell: ({ kind }) => (kind === "mcp" ? "MCP server" : "OpenAPI"),
  },
  { title: "Host", isMinor: true, cell: ({ baseUrl }) => new URL(baseUrl).host },
  { title: "Tools", cell: ({ toolCount }) => toolCount },
];

export function ImportTable(): ReactNode {
  const empty = (
    <EmptyState icon={Import} title="Nothing is imported yet">
      Import an API's OpenAPI description, and each of its operations becomes a tool. Or put an MCP
      server behind Patchbay.
    </EmptyState>
  );
  return <ListTable query={useList<ImportSummary>("/imports")} columns={COLUMNS} empty={empty} />;
}
