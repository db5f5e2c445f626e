"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/app/_ui/empty-state";
import { type Card, ProviderCategories } from "@/app/_ui/provider-card";
import { SearchBox, useSearchText } from "@/app/_ui/search-box";
import { search } from "@/app/(console)/catalogue/search";

export function TypePicker({ cards }: { cards: Card[] }): ReactNode {
  const query = useSearchText();
  const matches = search(cards, query, ({ title, provider }) => ({
    names: `${provider.id} ${provider.name} ${title}`,
    description: provider.description,
  }));
  return (
    <>
      <SearchBox label="Search services" />
      <ProviderCategories cards={matches} />
      {matches.length === 0 && (
        <EmptyState icon={SearchX} title="Nothing matches">
          Try fewer words. An HTTP credential works with an API that has no provider of its own.
        </EmptyState>
      )}
    </>
  );
}
