import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { NoAccess } from "@/app/_ui/no-access";
import { can } from "@/lib/access/permissions";
import { AUDIT_SUBJECTS } from "@/lib/audit/subjects";
import { AuditTable } from "./audit-table";

export const metadata: Metadata = { title: "Audit log" };

interface Props {
  searchParams: Promise<{ subject?: string }>;
}

export default async function AuditPage({ searchParams }: Props): Promise<ReactNode> {
  const asked = (await searchParams).subject;
  const subject = AUDIT_SUBJECTS.find((known) => known === asked);
  const { caller } = await requireMember(subject ? `/audit?subject=${subject}` : "/audit");
  if (!can(caller, "see the audit log"))
    return <NoAccess title="Audit log" to="see the audit log" />;
  return (
    <>
      <PageHeader
        title="Audit log"
        description="Who changed members, keys, shared credentials and settings. Tool calls are in History."
      />
      <AuditTable subject={subject} />
    </>
  );
}
