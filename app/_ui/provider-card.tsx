import type { ReactNode } from "react";
import { byCategory } from "@/lib/catalog/categories";
import type { Provider } from "@/lib/nodes/provider";
import { Section } from "./headings";
import { Link } from "./link";
import { ProviderLogo } from "./provider-logo";

export interface Card {
  href: string;
  provider: Pick<Provider, "id" | "name" | "description">;
  title: string;
  note?: ReactNode;
  footer?: ReactNode;
}

export function ProviderCategories({ cards }: { cards: Card[] }): ReactNode {
  return byCategory(cards, ({ provider }) => provider).map(([category, members]) => (
    <Section key={category} title={category}>
      <ProviderCards cards={members} />
    </Section>
  ));
}

export function ProviderCards({ cards }: { cards: Card[] }): ReactNode {
  return (
    <ul className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
      {cards.map(({ href, provider, title, note, footer }) => (
        <li key={href}>
          <Link
            href={href}
            className="flex h-full flex-col gap-2 rounded-lg border p-4 hover:bg-sidebar"
          >
            <span className="flex items-center gap-2.5 font-medium">
              <ProviderLogo providerId={provider.id} />
              {title}
              <span className="ml-auto shrink-0 font-normal text-muted-foreground text-xs">
                {note}
              </span>
            </span>
            <span className="text-muted-foreground">{provider.description}</span>
            {footer && <span className="mt-auto text-muted-foreground text-xs">{footer}</span>}
          </Link>
        </li>
      ))}
    </ul>
  );
}
