import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { NoAccess } from "@/app/_ui/no-access";
import { can } from "@/lib/access/permissions";
import { Settings } from "./settings";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  const { caller } = await requireMember("/settings");
  if (!can(caller, "manage settings")) return <NoAccess title="Settings" to="manage settings" />;
  return (
    <>
      <PageHeader title="Settings" description="These apply to everyone in this organization." />
      <Settings />
    </>
  );
}
