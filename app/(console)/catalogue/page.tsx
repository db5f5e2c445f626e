import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { ProviderCards } from "@/app/_ui/provider-card";
import { services } from "@/lib/server/current";

export const metadata: Metadata = { title: "Catalogue" };

export default async function CataloguePage(): Promise<ReactNode> {
  await requireMember("/catalogue");
  const { catalog } = services();
  const cards = catalog.providers.map((provider) => {
    const count = catalog.nodesOf(provider.id).length;
    const note = count === 1 ? "1 tool" : `${count} tools`;
    return { href: `/catalogue/${provider.id}`, provider, title: provider.name, note };
  });
  return (
    <>
      <PageHeader
        title="Catalogue"
        description="Each provider is an MCP server. Open one to see its tools and connect a client."
      />
      <ProviderCards cards={cards} />
    </>
  );
}
