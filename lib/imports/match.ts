import type { ImportedTool } from "./definition";

type Named = Pick<ImportedTool, "key" | "action">;

/** What shows two tools to be one operation, from the surest sign. A path's placeholders get renamed. */
const SIGNS: ((tool: Named) => string)[] = [
  ({ key }) => key,
  ({ key }) => key.replace(/\{[^{}]*\}/g, "{}"),
  ({ action }) => action,
];

/**
 * What each tool was before, by its present key. One that moved must keep its names and hints, or
 * the rules that limit it would miss it.
 */
export function matchFormers<Former extends Named>(
  had: Former[],
  has: Named[],
): Map<string, Former> {
  const formers = new Map<string, Former>();
  const unmatched = new Set(had);
  for (const signOf of SIGNS) {
    const bySign = new Map([...unmatched].map((tool) => [signOf(tool), tool]));
    for (const tool of has) {
      const former = !formers.has(tool.key) && bySign.get(signOf(tool));
      if (former && unmatched.delete(former)) formers.set(tool.key, former);
    }
  }
  return formers;
}
