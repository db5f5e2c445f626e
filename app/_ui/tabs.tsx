"use client";

import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

interface Props {
  label: string;
  tabs: { title: string; content: ReactNode }[];
}

export function Tabs({ label, tabs }: Props): ReactNode {
  return (
    <Radix.Root defaultValue={tabs[0]?.title} className="grid grid-cols-1 gap-3">
      <Radix.List aria-label={label} className="flex flex-wrap gap-x-4 border-b">
        {tabs.map(({ title }) => (
          <Radix.Trigger
            key={title}
            value={title}
            className="-mb-px cursor-pointer border-transparent border-b-2 py-1.5 text-muted-foreground hover:text-foreground aria-selected:border-primary aria-selected:text-foreground"
          >
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ title, content }) => (
        <Radix.Content key={title} value={title}>
          {content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
