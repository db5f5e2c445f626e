import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { IfPermitted } from "@/app/_ui/caller";
import { PageHeader, Section } from "@/app/_ui/headings";
import { InvitationTable } from "./invitation-table";
import { InviteButton } from "./invite-button";
import { MemberTable } from "./member-table";

export const metadata: Metadata = { title: "Members" };

export default async function MembersPage(): Promise<ReactNode> {
  await requireMember("/members");
  return (
    <>
      <PageHeader
        title="Members"
        description="A person's role limits what they can do, and what their keys can."
        action={
          <IfPermitted to="manage members">
            <InviteButton />
          </IfPermitted>
        }
      />
      <MemberTable />
      <IfPermitted to="manage members">
        <Section title="Invitations">
          <InvitationTable />
        </Section>
      </IfPermitted>
    </>
  );
}
