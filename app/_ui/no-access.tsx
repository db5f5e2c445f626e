import { ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { type Permission, requirementsOf } from "@/lib/access/permissions";
import { EmptyState } from "./empty-state";
import { PageHeader } from "./headings";

/** Stands for a page that the navigation hides, when someone follows a link to it. */
export function NoAccess({ title, to }: { title: string; to: Permission }): ReactNode {
  return (
    <>
      <PageHeader title={title} />
      <EmptyState icon={ShieldOff} title="Your role cannot open this page">
        It needs the {requirementsOf(to).role} role. Ask an admin of this organization for it.
      </EmptyState>
    </>
  );
}
