"use client";

import type { ReactNode } from "react";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { useResource } from "@/app/_ui/rest";
import type { ApiKeySummary } from "@/lib/access/key-summary";
import type { Listing } from "@/lib/infra/database/paging";

export function RevokeButton({ apiKey: { id, name } }: { apiKey: ApiKeySummary }): ReactNode {
  return (
    <ConfirmDelete
      verb="Revoke"
      name={name}
      path={`/api-keys/${id}`}
      consequence={
        <>
          Every client that uses this key stops working at once. Its calls stay in history.{" "}
          <Dependents id={id} />
        </>
      }
    />
  );
}

/** Mounted only while the question is open, so the list costs no request for each row. */
function Dependents({ id }: { id: string }): ReactNode {
  const { data, error } = useResource<Listing<ApiKeySummary>>(`/api-keys?endsWith=${id}&limit=20`);
  if (error) return "Any keys that it made end with it.";
  if (!data?.items.length) return null;
  const names = data.items.map(({ name }) => `“${name}”`).join(", ");
  return (
    <strong className="wrap-anywhere mt-2 block font-medium text-foreground">
      The keys that it made end with it: {names}
      {data.nextCursor && " and more"}.
    </strong>
  );
}
