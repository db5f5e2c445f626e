import { ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Permission } from "@/lib/access/permissions";
import { EmptyState } from "./empty-state";
import { PageHeader } from "./headings";

/** Stands for a page that the navigation hides, when someone follows a link to it. */
export function NoAccess({ title, to }: { title: string; to: Permission }): ReactNode {
  return (
    <>
      <PageHeader title={title} />
      <EmptyState icon={ShieldOff} title="Your role cannot open this page">
        To {to}, ask an admin of this organization for a higher role.
      </EmptyState>
    </>
  );
}
