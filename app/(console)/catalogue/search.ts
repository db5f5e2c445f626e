import type { ProviderView } from "@/lib/api/tool-views";
import type { ToolSummary } from "@/lib/catalog/tool-summary";

/** The items that hold every word of the query. Those whose names hold them come first. */
export function search<Item>(
  items: Item[],
  query: string,
  textsOf: (item: Item) => { names: string; description?: string },
): Item[] {
  const words = query.toLowerCase().split(/\s+/);
  const holdsAll = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));

  const byName: Item[] = [];
  const byDescription: Item[] = [];
  for (const item of items) {
    const { names, description = "" } = textsOf(item);
    if (holdsAll(names)) byName.push(item);
    else if (holdsAll(`${names} ${description}`)) byDescription.push(item);
  }
  return [...byName, ...byDescription];
}

export function searchCatalogue(
  all: ProviderView[],
  query: string,
): { providers: ProviderView[]; tools: ToolSummary[] } {
  const tools = all.flatMap((provider) => provider.tools.map((tool) => ({ provider, tool })));
  return {
    providers: search(all, query, ({ id, name, description }) => ({
      names: `${id} ${name}`,
      description,
    })),
    tools: search(tools, query, ({ provider, tool }) => ({
      names: `${provider.name} ${tool.name} ${tool.title}`,
      description: tool.description,
    })).map(({ tool }) => tool),
  };
}
