"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { countOf } from "@/app/_ui/count-of";
import { EmptyState } from "@/app/_ui/empty-state";
import { Section } from "@/app/_ui/headings";
import { ProviderCards, ProviderCategories } from "@/app/_ui/provider-card";
import { useResource } from "@/app/_ui/rest";
import { SearchBox, useSearchText } from "@/app/_ui/search-box";
import { Placeholder } from "@/app/_ui/waiting";
import type { ProviderView } from "@/lib/api/tool-views";
import type { Listing } from "@/lib/infra/database/paging";
import { providersNamed, useToolSearch } from "./search";
import { ToolList } from "./tool-list";

const ACCOUNT_NOTES: Record<ProviderView["account"], ReactNode> = {
  connected: <Badge tone="success">Connected</Badge>,
  missing: undefined,
  unneeded: "No account needed",
};

export function Catalogue(): ReactNode {
  const query = useSearchText();
  const { data, error } = useResource<Listing<ProviderView>>("/providers?tools=false");
  return (
    <>
      <SearchBox label="Search providers and tools" />
      {data ? <Matches all={data.items} query={query.trim()} /> : <Placeholder error={error} />}
    </>
  );
}

function Matches({ all, query }: { all: ProviderView[]; query: string }): ReactNode {
  const providers = providersNamed(all, query);
  const { tools, isSearching, error } = useToolSearch(query);
  const cards = providers.map((provider) => ({
    href: `/catalogue/${provider.id}`,
    provider,
    title: provider.name,
    note: ACCOUNT_NOTES[provider.account],
    footer: countOf(provider.toolCount, "tool"),
  }));
  if (!query) {
    const connected = cards.filter(({ provider }) => provider.account === "connected");
    const others = cards.filter((card) => !connected.includes(card));
    const imported = others.filter(({ provider }) => provider.isImported);
    return (
      <>
        {connected.length > 0 && (
          <Section title="Connected">
            <ProviderCards cards={connected} />
          </Section>
        )}
        {imported.length > 0 && (
          <Section title="Imported">
            <ProviderCards cards={imported} />
          </Section>
        )}
        <ProviderCategories cards={others.filter((card) => !imported.includes(card))} />
      </>
    );
  }

  if (error) return <Placeholder error={error} />;
  if (providers.length + tools.length === 0) {
    if (isSearching) return <Placeholder />;
    return (
      <EmptyState icon={SearchX} title="Nothing matches">
        Try other words. For an API that has no provider, an admin can import its description.
      </EmptyState>
    );
  }
  return (
    <>
      {providers.length > 0 && (
        <Section title="Providers">
          <ProviderCards cards={cards} />
        </Section>
      )}
      {tools.length > 0 && (
        <Section title="Tools">
          <ToolList tools={tools} />
        </Section>
      )}
    </>
  );
}
