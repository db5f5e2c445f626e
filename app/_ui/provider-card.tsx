import Link from "next/link";
import type { ReactNode } from "react";
import type { Provider } from "@/lib/nodes/provider";
import { ProviderLogo } from "./provider-logo";

interface Card {
  href: string;
  provider: Provider;
  title: string;
  note?: string;
}

export function ProviderCards({ cards }: { cards: Card[] }): ReactNode {
  return (
    <ul className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
      {cards.map(({ href, provider, title, note }) => (
        <li key={href}>
          <Link
            href={href}
            className="grid h-full content-start gap-2 rounded-lg border p-4 hover:bg-sidebar"
          >
            <span className="flex items-center gap-2.5 font-medium">
              <ProviderLogo providerId={provider.id} />
              {title}
              <span className="ml-auto font-normal text-muted-foreground text-xs">{note}</span>
            </span>
            <span className="text-muted-foreground">{provider.description}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
