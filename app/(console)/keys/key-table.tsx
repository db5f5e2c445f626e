"use client";

import { KeyRound } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { EmptyState } from "@/app/_ui/empty-state";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { ApiKeySummary } from "@/lib/access/api-keys";
import { ACCESS_LABELS } from "./labels";

const COLUMNS: Column<ApiKeySummary>[] = [
  {
    title: "Name",
    cell: ({ name, hint }) => (
      <>
        <p className="wrap-anywhere font-medium">{name}</p>
        <code className="text-muted-foreground text-xs">{hint}…</code>
      </>
    ),
  },
  {
    title: "Access",
    cell: ({ access, providers }) => (
      <>
        <p>{ACCESS_LABELS[access].label}</p>
        <p className="text-muted-foreground text-xs">{providers?.join(", ") ?? "All providers"}</p>
      </>
    ),
  },
  {
    title: "Scopes",
    isMinor: true,
    cell: ({ scopes }) => (
      <div className="flex flex-wrap gap-1">
        {scopes.map((scope) => (
          <Badge key={scope}>{scope}</Badge>
        ))}
      </div>
    ),
  },
  { title: "Last used", isMinor: true, cell: ({ lastUsedAt }) => <Time iso={lastUsedAt} /> },
  { title: "Expires", isMinor: true, cell: ({ expiresAt }) => <Time iso={expiresAt} /> },
  { title: "Actions", isActions: true, cell: (key) => <Standing apiKey={key} /> },
];

export function KeyTable(): ReactNode {
  const query = useList<ApiKeySummary>("/api-keys");
  const empty = (
    <EmptyState icon={KeyRound} title="No keys yet">
      <Link href="/keys?new" className="link">
        Create a key
      </Link>{" "}
      to connect your first MCP client.
    </EmptyState>
  );
  return <ListTable query={query} columns={COLUMNS} empty={empty} />;
}

function Standing({ apiKey }: { apiKey: ApiKeySummary }): ReactNode {
  const { id, name, revokedAt, expiresAt } = apiKey;
  if (revokedAt) return <Badge tone="danger">Revoked</Badge>;
  if (expiresAt && Date.parse(expiresAt) <= Date.now())
    return <Badge tone="warning">Expired</Badge>;
  return (
    <ConfirmDelete
      verb="Revoke"
      name={name}
      path={`/api-keys/${id}`}
      consequence="Every client that uses this key stops working at once. Its calls stay in history."
    />
  );
}
