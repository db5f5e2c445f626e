import { Command } from "cmdk";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { Placeholder } from "@/app/_ui/waiting";
import { search, useToolSearch } from "@/app/(console)/catalogue/search";
import { NodeLogo } from "@/app/(console)/workflows/_canvas/node-logo";
import { useTools } from "@/app/(console)/workflows/_canvas/use-tools";
import type { ProviderView } from "@/lib/api/tool-views";
import type { ToolSummary } from "@/lib/catalog/tool-summary";

const SHOWN = 50;

interface Props {
  /** What the new step follows, in words. */
  after: string;
  onPick(tool: ToolSummary): void;
  onClose(): void;
}

export function NodeSearch({ after, onPick, onClose }: Props): ReactNode {
  const { providers, isKnown, error } = useTools();
  const [query, setQuery] = useState("");
  const rankOf = ({ id, account }: ProviderView): number =>
    id === "system" ? 0 : 1 + ["connected", "unneeded", "missing"].indexOf(account);
  const readyFirst = providers.toSorted((a, b) => rankOf(a) - rankOf(b));
  const offered = readyFirst.flatMap((provider) => provider.tools);
  // Some nodes are only in workflows, where the catalogue's search does not look.
  const named = search(offered, query, ({ name, title, description }) => ({
    names: `${name} ${title}`,
    description,
  }));
  const found = useToolSearch(query);
  const alike = found.tools.flatMap(({ name }) => offered.find((tool) => tool.name === name) ?? []);
  const tools = [...new Set([...named, ...alike])].slice(0, SHOWN);

  return (
    <Dialog title="Add a step" description={`It runs after ${after}.`} isWide onClose={onClose}>
      <Command label="Search nodes" shouldFilter={false} loop className="grid grid-cols-1 gap-2">
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder="Search, such as “slack message” or “condition”"
          className="h-10 rounded-md border border-input px-3 max-md:text-base"
        />
        <Command.List className="-mx-2 max-h-[min(26rem,55dvh)] overflow-y-auto">
          {tools.map((tool) => (
            <Command.Item
              key={tool.name}
              value={tool.name}
              onSelect={() => onPick(tool)}
              className="flex cursor-pointer items-center gap-3 rounded-md px-2 py-1.5 aria-selected:bg-accent"
            >
              <NodeLogo tool={tool} />
              <span className="grid min-w-0 grow">
                <span className="truncate font-medium">{tool.title}</span>
                <span className="truncate text-muted-foreground text-xs">{tool.description}</span>
              </span>
              <span className="shrink-0 text-muted-foreground text-xs">
                {providers.find(({ id }) => id === tool.providerId)?.name}
              </span>
            </Command.Item>
          ))}
        </Command.List>
        {!isKnown && <Placeholder error={error} />}
        {isKnown && tools.length === 0 && (
          <p role="status" className="pb-4 text-center text-muted-foreground">
            {found.isSearching ? "Searching…" : "Nothing matches. Try other words."}
          </p>
        )}
      </Command>
    </Dialog>
  );
}
