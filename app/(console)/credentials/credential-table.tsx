"use client";

import { LockKeyhole } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { CopyText } from "@/app/_ui/copy";
import { EmptyState } from "@/app/_ui/empty-state";
import { Select } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { CredentialSummary } from "@/lib/credentials/summary";
import type { CredentialKind } from "./credential-kind";
import { CredentialStatusBadge, STATUS_LABELS } from "./credential-status";
import { VisibilityLabel } from "./visibility";

export function CredentialTable({ kinds }: { kinds: CredentialKind[] }): ReactNode {
  const router = useRouter();
  const wanted = useSearchParams().get("status");
  const status = Object.keys(STATUS_LABELS).find((known) => known === wanted) ?? "";
  const query = useList<CredentialSummary>(pathFor(status));

  const columns: Column<CredentialSummary>[] = [
    {
      title: "Name",
      cell: (row) => <Name credential={row} kind={kinds.find(({ id }) => id === row.type)} />,
    },
    { title: "Status", cell: (row) => <CredentialStatusBadge status={row.status} /> },
    {
      title: "Visibility",
      isMinor: true,
      cell: ({ visibility }) => <VisibilityLabel visibility={visibility} />,
    },
    { title: "Last used", isMinor: true, cell: ({ lastUsedAt }) => <Time iso={lastUsedAt} /> },
    {
      title: "Reference",
      isActions: true,
      cell: ({ reference }) => (
        <CopyText
          text={reference}
          label="reference"
          className="w-64 text-muted-foreground max-lg:hidden"
        />
      ),
    },
  ];

  return (
    <div className="grid grid-cols-1 gap-3">
      {(status || query.data?.pages[0]?.items[0]) && (
        <Select
          aria-label="Status"
          className="w-40"
          value={status}
          onChange={(event) => router.replace(pathFor(event.target.value))}
        >
          <option value="">Any status</option>
          {Object.entries(STATUS_LABELS).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      )}
      <ListTable query={query} columns={columns} empty={<Empty status={status} />} />
    </div>
  );
}

/** The page and the REST operation take the same filter. */
function pathFor(status: string): string {
  return status ? `/credentials?status=${status}` : "/credentials";
}

function Name({
  credential,
  kind,
}: {
  credential: CredentialSummary;
  kind?: CredentialKind;
}): ReactNode {
  const { id, name, type, visibility, lastUsedAt } = credential;
  return (
    <div className="flex items-center gap-2.5">
      <ProviderLogo providerId={kind?.providerId ?? ""} />
      <div>
        <Link
          href={`/credentials/${id}`}
          className="wrap-anywhere font-medium after:absolute after:inset-0"
        >
          {name}
        </Link>
        <p className="text-muted-foreground text-xs">
          {kind?.title ?? type}
          <span className="lg:hidden">
            {` · ${visibility} · `}
            {lastUsedAt ? <Time iso={lastUsedAt} /> : "never used"}
          </span>
        </p>
      </div>
    </div>
  );
}

function Empty({ status }: { status: string }): ReactNode {
  return status ? (
    <EmptyState icon={LockKeyhole} title={`No credential is ${status}`}>
      <Link href="/credentials" className="link">
        Show all credentials
      </Link>
    </EmptyState>
  ) : (
    <EmptyState icon={LockKeyhole} title="No credentials yet">
      <Link href="/credentials/new" className="link">
        Add a token or a database login
      </Link>
      , and your agents can use it without seeing it.
    </EmptyState>
  );
}
