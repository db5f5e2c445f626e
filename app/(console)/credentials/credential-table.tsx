"use client";

import { LockKeyhole } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { CopyText } from "@/app/_ui/copy";
import { EmptyState } from "@/app/_ui/empty-state";
import { Select } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import type { Column } from "@/app/_ui/list-table";
import { NamedList } from "@/app/_ui/named-list";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { keepInAddress } from "@/app/_ui/search-box";
import { Time } from "@/app/_ui/time";
import type { CredentialSummary } from "@/lib/credentials/summary";
import type { CredentialKind } from "./credential-kind";
import { CredentialStatusBadge, STATUS_LABELS } from "./credential-status";
import { VisibilityLabel } from "./visibility";

export function CredentialTable({ kinds }: { kinds: CredentialKind[] }): ReactNode {
  const wanted = useSearchParams().get("status");
  const status = Object.keys(STATUS_LABELS).find((known) => known === wanted) ?? "";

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

  const control = (
    <Select
      aria-label="Status"
      className="w-36 shrink-0"
      value={status}
      onChange={(event) => keepInAddress("status", event.target.value)}
    >
      <option value="">Any status</option>
      {Object.entries(STATUS_LABELS).map(([value, { label }]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
  const empty = (
    <EmptyState icon={LockKeyhole} title="No credentials yet">
      <Link href="/credentials/new" className="link">
        Add a token or a database login
      </Link>
      , and your agents can use it without seeing it.
    </EmptyState>
  );
  return (
    <NamedList
      path={status ? `/credentials?status=${status}` : "/credentials"}
      noun="credential"
      columns={columns}
      empty={empty}
      filter={{ isSet: status !== "", control }}
    />
  );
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
