"use client";

import { Tabs as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";

interface Props {
  label: string;
  tabs: { title: string; content: ReactNode }[];
}

/**
 * A tab that was opened stays mounted, and so keeps what was typed into it. Tabs go by position:
 * Radix puts a value into an id, where a title's spaces would break it.
 */
export function Tabs({ label, tabs }: Props): ReactNode {
  const [current, setCurrent] = useState("0");
  const [opened, setOpened] = useState(new Set([current]));

  function open(value: string): void {
    setCurrent(value);
    setOpened(new Set(opened).add(value));
  }

  return (
    <Radix.Root value={current} onValueChange={open} className="grid grid-cols-1 gap-3">
      <Radix.List aria-label={label} className="flex flex-wrap gap-x-4 border-b">
        {tabs.map(({ title }, index) => (
          <Radix.Trigger
            key={title}
            value={String(index)}
            className="-mb-px cursor-pointer border-transparent border-b-2 py-1.5 text-muted-foreground hover:text-foreground aria-selected:border-primary aria-selected:text-foreground"
          >
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ title, content }, index) => (
        <Radix.Content
          key={title}
          value={String(index)}
          forceMount
          hidden={String(index) !== current}
        >
          {opened.has(String(index)) && content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
