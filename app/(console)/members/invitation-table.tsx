"use client";

import { MailPlus } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { IfPermitted } from "@/app/_ui/caller";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { EmptyState } from "@/app/_ui/empty-state";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { Invitation } from "@/lib/access/invitations";
import { permissionOver } from "@/lib/access/roles";
import { ROLE_LABELS } from "./role-choice";

const COLUMNS: Column<Invitation>[] = [
  {
    title: "Person",
    cell: ({ email, expiresAt }) => (
      <p className="flex flex-wrap items-center gap-x-2">
        <span className="wrap-anywhere font-medium">{email}</span>
        {Date.parse(expiresAt) <= Date.now() && <Badge tone="warning">Expired</Badge>}
      </p>
    ),
  },
  { title: "Role", cell: ({ role }) => ROLE_LABELS[role].label },
  { title: "Invited by", isMinor: true, cell: ({ invitedBy }) => invitedBy },
  { title: "Expires", isMinor: true, cell: ({ expiresAt }) => <Time iso={expiresAt} /> },
  {
    title: "Actions",
    isActions: true,
    cell: ({ id, email, role }) => (
      <IfPermitted to={permissionOver(role)}>
        <ConfirmDelete
          verb="Revoke"
          name={email}
          path={`/invitations/${id}`}
          consequence="The link stops working at once. You can invite them again."
        />
      </IfPermitted>
    ),
  },
];

export function InvitationTable(): ReactNode {
  const empty = (
    <EmptyState icon={MailPlus} title="Nobody is waiting to join">
      Invite a colleague to get a link for them. There is no other way to sign up.
    </EmptyState>
  );
  return <ListTable query={useList<Invitation>("/invitations")} columns={COLUMNS} empty={empty} />;
}
