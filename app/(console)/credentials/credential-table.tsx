"use client";

import { LockKeyhole } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { CopyText } from "@/app/_ui/copy";
import { EmptyState } from "@/app/_ui/empty-state";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { CredentialSummary } from "@/lib/credentials/summary";
import { TestButton } from "./test-button";

interface TypeSummary {
  id: string;
  title: string;
  providerId: string;
  hasTest: boolean;
}

export function CredentialTable({ types }: { types: TypeSummary[] }): ReactNode {
  const query = useList<CredentialSummary>("/credentials");
  const typeOf = (credential: CredentialSummary): TypeSummary | undefined =>
    types.find(({ id }) => id === credential.type);

  const columns: Column<CredentialSummary>[] = [
    {
      title: "Name",
      cell: (credential) => (
        <div className="flex items-center gap-2.5">
          <ProviderLogo providerId={typeOf(credential)?.providerId ?? ""} />
          <div>
            <p className="wrap-anywhere font-medium">{credential.name}</p>
            <p className="text-muted-foreground text-xs">{typeOf(credential)?.title}</p>
          </div>
        </div>
      ),
    },
    {
      title: "Reference",
      isMinor: true,
      cell: ({ reference }) => (
        <CopyText text={reference} label="reference" className="max-w-64 text-muted-foreground" />
      ),
    },
    { title: "Last used", isMinor: true, cell: ({ lastUsedAt }) => <Time iso={lastUsedAt} /> },
    {
      title: "Actions",
      isActions: true,
      cell: (credential) => (
        <div className="flex justify-end gap-2">
          {typeOf(credential)?.hasTest && <TestButton credential={credential} />}
          <ConfirmDelete
            verb="Delete"
            name={credential.name}
            path={`/credentials/${credential.id}`}
            consequence="Calls that name it will fail. If exactly one other account of its type remains, calls that name none will use that one. The secret is not revoked at the vendor."
          />
        </div>
      ),
    },
  ];

  const empty = (
    <EmptyState icon={LockKeyhole} title="No credentials yet">
      <Link href="/credentials/new" className="link">
        Add a token or a database login
      </Link>
      , and your agents can use it without seeing it.
    </EmptyState>
  );
  return <ListTable query={query} columns={columns} empty={empty} />;
}
