import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { services } from "@/lib/server/current";
import { HistoryView } from "./history-view";

export const metadata: Metadata = { title: "History" };

export default async function HistoryPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, string>>;
}): Promise<ReactNode> {
  const { caller } = await requireMember("/history", await searchParams);
  const catalog = await services().catalogs.of(caller);
  const tools = catalog.providers.map(({ id, name }) => ({
    provider: name,
    names: catalog.nodesOf(id).map((node) => node.name),
  }));
  return <HistoryView tools={tools.sort((a, b) => a.provider.localeCompare(b.provider))} />;
}
