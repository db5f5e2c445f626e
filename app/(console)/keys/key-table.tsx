"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ACCESS_LABELS } from "@/app/_ui/access-labels";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import type { Column } from "@/app/_ui/list-table";
import { NamedList } from "@/app/_ui/named-list";
import { Time } from "@/app/_ui/time";
import { BudgetButton, BudgetUse } from "@/app/(console)/_limits/budget";
import { PolicyLink } from "@/app/(console)/_policy/policy-link";
import type { ApiKeySummary } from "@/lib/access/key-summary";
import type { ServerChoice } from "./new-key-result";
import { RevokeButton } from "./revoke-button";
import { RotateDialog } from "./rotate-dialog";

const COLUMNS: Column<ApiKeySummary>[] = [
  { title: "Name", cell: (apiKey) => <Name apiKey={apiKey} /> },
  {
    title: "Access",
    isMinor: true,
    cell: ({ access, providers, scopes }) => (
      <div className="w-44">
        <p>
          {ACCESS_LABELS[access].label} · {providers?.join(", ") ?? "All providers"}
        </p>
        <p className="text-muted-foreground text-xs">{scopes.join(", ")}</p>
      </div>
    ),
  },
  { title: "Last used", isMinor: true, cell: ({ lastUsedAt }) => <Time iso={lastUsedAt} /> },
  { title: "Expires", isMinor: true, cell: ({ expiresAt }) => <Time iso={expiresAt} /> },
];

export function KeyTable({ servers }: { servers: ServerChoice[] }): ReactNode {
  const [rotating, setRotating] = useState<ApiKeySummary>();
  const actions: Column<ApiKeySummary> = {
    title: "Actions",
    isActions: true,
    cell: (apiKey) => <Actions apiKey={apiKey} onRotate={() => setRotating(apiKey)} />,
  };
  const empty = (
    <EmptyState icon={KeyRound} title="No keys yet">
      <Link href="/keys?new" className="link">
        Create a key
      </Link>{" "}
      to connect your first MCP client.
    </EmptyState>
  );
  return (
    <>
      <NamedList path="/api-keys" noun="key" columns={[...COLUMNS, actions]} empty={empty} />
      {rotating && (
        <RotateDialog apiKey={rotating} servers={servers} onClose={() => setRotating(undefined)} />
      )}
    </>
  );
}

function Name({ apiKey }: { apiKey: ApiKeySummary }): ReactNode {
  const { name, hint, owner, parent, access, scopes, providers } = apiKey;
  const { userId } = useCaller();
  return (
    <div className="wrap-anywhere text-muted-foreground text-xs">
      <p className="font-medium text-foreground text-sm">{name}</p>
      <p>
        <code>{hint}…</code> · {owner.id === userId ? "Yours" : owner.email}
        {parent && ` · made by “${parent.name}”`}
      </p>
      <p className="lg:hidden">
        {[ACCESS_LABELS[access].label, scopes.join(", "), providers?.join(", ")]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <BudgetUse budget={apiKey.budget} />
      {parent && <BudgetUse budget={parent.budget} sharedWith={parent.name} />}
    </div>
  );
}

function Actions({ apiKey, onRotate }: { apiKey: ApiKeySummary; onRotate(): void }): ReactNode {
  const { id, name, status, owner, hasPolicy, budget } = apiKey;
  const { userId } = useCaller();
  return (
    <div className="flex items-center justify-end gap-x-2 gap-y-1 max-sm:w-36 max-sm:flex-wrap">
      {status === "revoked" && <Badge tone="danger">Revoked</Badge>}
      {status === "expired" && <Badge tone="warning">Expired</Badge>}
      {status === "active" && <PolicyLink href={`/keys/${id}`} name={name} hasPolicy={hasPolicy} />}
      {status === "active" && (
        <BudgetButton path={`/api-keys/${id}/budget`} name={name} budget={budget} />
      )}
      {status === "active" && owner.id === userId && (
        <Button variant="outline" size="small" aria-label={`Rotate ${name}`} onClick={onRotate}>
          Rotate
        </Button>
      )}
      {status === "active" && <RevokeButton apiKey={apiKey} />}
      <Button asChild variant="ghost" size="small">
        <Link href={`/history?caller=${id}`} aria-label={`Calls of ${name}`}>
          Calls
        </Link>
      </Button>
    </div>
  );
}
