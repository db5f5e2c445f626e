"use client";

import { AppWindow } from "lucide-react";
import type { ReactNode } from "react";
import { ACCESS_LABELS } from "@/app/_ui/access-labels";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import { BudgetButton, BudgetUse } from "@/app/(console)/_limits/budget";
import { PolicyLink } from "@/app/(console)/_policy/policy-link";
import type { GrantSummary } from "@/lib/access/grant-summary";

/** `names` has servers by path, and by id the accounts that the reader may see. */
export function AppTable({ names }: { names: Record<string, string> }): ReactNode {
  const query = useList<GrantSummary>("/grants");
  const { userId } = useCaller();
  const reach = ({ server, access }: GrantSummary): string =>
    `${names[server] ?? server} · ${ACCESS_LABELS[access].label}`;
  const accounts = ({ credentials }: GrantSummary): string =>
    credentials
      ? credentials.map((id) => names[id] ?? "A private or deleted account").join(", ") ||
        "No account"
      : "Every account";

  const columns: Column<GrantSummary>[] = [
    {
      title: "App",
      cell: (grant) => (
        <div className="wrap-anywhere text-muted-foreground text-xs">
          <p className="font-medium text-foreground text-sm">{grant.client.name}</p>
          <p>
            {grant.client.host} · {grant.owner.id === userId ? "Yours" : grant.owner.email}
          </p>
          <p className="lg:hidden">
            {reach(grant)} · {accounts(grant)}
          </p>
          <p className="lg:hidden">
            Last used: <Time iso={grant.lastUsedAt} />
          </p>
          <BudgetUse budget={grant.budget} />
        </div>
      ),
    },
    {
      title: "Access",
      isMinor: true,
      cell: (grant) => (
        <>
          <p>{reach(grant)}</p>
          <p className="text-muted-foreground text-xs">{accounts(grant)}</p>
        </>
      ),
    },
    { title: "Connected", isMinor: true, cell: ({ createdAt }) => <Time iso={createdAt} /> },
    { title: "Last used", isMinor: true, cell: ({ lastUsedAt }) => <Time iso={lastUsedAt} /> },
    { title: "Actions", isActions: true, cell: (grant) => <Actions {...grant} /> },
  ];
  const empty = (
    <EmptyState icon={AppWindow} title="No apps yet">
      Copy the URL from{" "}
      <Link href="/connect" className="link">
        MCP setup
      </Link>{" "}
      into your MCP client. It appears here once you have allowed it.
    </EmptyState>
  );
  return <ListTable query={query} columns={columns} empty={empty} />;
}

function Actions({
  id,
  client,
  status,
  server,
  owner,
  hasPolicy,
  budget,
}: GrantSummary): ReactNode {
  return (
    <div className="flex items-center justify-end gap-x-2 gap-y-1 max-sm:w-36 max-sm:flex-wrap">
      {status === "active" && (
        <PolicyLink href={`/apps/${id}`} name={client.name} hasPolicy={hasPolicy} />
      )}
      {status === "active" && (
        <BudgetButton path={`/grants/${id}/budget`} name={client.name} budget={budget} />
      )}
      {status === "active" ? (
        <ConfirmDelete
          verb="Revoke"
          name={client.name}
          path={`/grants/${id}`}
          consequence={`It can no longer call ${server} for ${owner.email}, from this moment. Its history stays. To come back it must be allowed again.`}
        />
      ) : (
        <Badge tone={status === "revoked" ? "danger" : "warning"}>
          {status === "revoked" ? "Revoked" : "Expired"}
        </Badge>
      )}
      <Button asChild variant="ghost" size="small">
        <Link href={`/history?caller=${id}`} aria-label={`Calls of ${client.name}`}>
          Calls
        </Link>
      </Button>
    </div>
  );
}
