import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { services } from "@/lib/server/current";
import { HistoryTable } from "./history-table";

export const metadata: Metadata = { title: "History" };

export default async function HistoryPage(): Promise<ReactNode> {
  await requireMember("/history");
  const { historyDays } = services().config;
  return (
    <>
      <PageHeader
        title="History"
        description={`Every call of the last ${historyDays} days, refused ones too. New calls appear by themselves.`}
      />
      <HistoryTable />
    </>
  );
}
