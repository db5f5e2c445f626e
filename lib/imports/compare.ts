import { isDeepStrictEqual } from "node:util";
import { mapInTurns } from "@/lib/infra/in-turns";
import type { Kept, KeptTool } from "./content";
import type { ImportedTool, Reading } from "./definition";
import { matchFormers } from "./match";
import { ASPECTS } from "./schemas";

type Aspect = (typeof ASPECTS)[number];

/** One tool as it is kept and as it was just read. At least one of the two exists. */
export interface Pair {
  key: string;
  before?: KeptTool;
  after?: ImportedTool;
  change: "added" | "changed" | "removed" | "none";
  changed: Aspect[];
}

const PARTS: Record<Aspect, (tool: ImportedTool) => unknown> = {
  description: ({ title, description }) => [title, description],
  input: ({ input }) => input,
  hints: ({ hints }) => hints,
  request: ({ key, binding }) => [key, binding],
};

/** In the order of the reading, followed by those that it no longer has. */
export async function compare(kept: Kept | undefined, reading: Reading): Promise<Pair[]> {
  const had = kept?.tools ?? [];
  const formers = matchFormers(had, reading.tools);
  const matched = new Set(formers.values());
  const removed = had.filter((tool) => !matched.has(tool));
  const pairs = await mapInTurns(reading.tools, (after): Pair => {
    const { key } = after;
    const before = formers.get(key);
    if (!before) return { key, after, change: "added", changed: [] };
    const changed = ASPECTS.filter(
      (aspect) => !isSame(PARTS[aspect](before), PARTS[aspect](after)),
    );
    return { key, before, after, change: changed.length > 0 ? "changed" : "none", changed };
  });
  return [
    ...pairs,
    ...removed.map((before): Pair => ({ key: before.key, before, change: "removed", changed: [] })),
  ];
}

/** What was kept, with each tool that moved under the key that it has in `tools`. */
export function rekeyed(kept: Kept, pairs: Pair[], tools: KeptTool[]): Kept {
  const keys = new Set(tools.map(({ key }) => key));
  const had = pairs.flatMap(({ key, before }) =>
    before ? [keys.has(key) ? { ...before, key } : before] : [],
  );
  return { ...kept, tools: had };
}

/** As JSON, in which the order of names and those without a value mean nothing. */
export function isSame(one: unknown, other: unknown): boolean {
  const [first, second] = [JSON.stringify(one ?? null), JSON.stringify(other ?? null)];
  return first === second || isDeepStrictEqual(JSON.parse(first), JSON.parse(second));
}
