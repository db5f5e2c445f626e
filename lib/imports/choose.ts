import { invalidArguments } from "@/lib/infra/errors";
import type { Hints } from "@/lib/nodes/provider";
import { COLLECTOR, roomFor } from "./action-names";
import { isSame, type Pair } from "./compare";
import type { Choice, Kept, KeptTool } from "./content";
import type { ImportedTool, Reading } from "./definition";
import { SNAKE_CASE } from "./provider-id";
import type { Choices, ToolChoice } from "./schemas";

export function keptOf(reading: Reading, pairs: Pair[], choices: Choices): Kept {
  const tools = choose(reading.id, pairs, choices);
  const read = new Set(
    pairs.flatMap(({ key, before, after }) => (after ? [key, before?.key] : [])),
  );
  return {
    ...reading,
    tools,
    removedKeys: tools.map(({ key }) => key).filter((key) => !read.has(key)),
  };
}

/** The tools to keep, once the admin's choices are applied to what changed. */
export function choose(providerId: string, pairs: Pair[], choices: Choices): KeptTool[] {
  const { operations, unlisted = operations ? "leave" : "take", acceptHints = false } = choices;
  const listed = byKey(pairs, operations ?? []);
  const tools = pairs.flatMap((pair) => {
    const given = listed.get(pair.key);
    const accepts = given ? given.take !== false : unlisted === "take";
    const tool = settle(pair, { accepts, take: given?.take, acceptHints });
    return tool ? [{ ...tool, choice: amend(providerId, tool.choice, given) }] : [];
  });

  const had = new Set(pairs.flatMap(({ before, key }) => (before ? [key, before.key] : [])));
  const inUse = new Set(
    pairs.flatMap(({ before, key }) => (before?.choice.taken ? [key, before.key] : [])),
  );
  const rankOf = ({ key, choice }: KeptTool): number => {
    if (choice.taken && (inUse.has(key) || listed.get(key)?.action)) return 0;
    return had.has(key) ? 1 : choice.taken ? 2 : 3;
  };
  makeNamesUnique(providerId, tools, rankOf);
  return tools;
}

function byKey(pairs: Pair[], operations: ToolChoice[]): Map<string, ToolChoice> {
  const known = new Set(pairs.map(({ key }) => key));
  const listed = new Map<string, ToolChoice>();
  for (const given of operations) {
    const key = known.has(given.key) ? given.key : given.key.trim();
    const quoted = `"${key.slice(0, 200)}"`;
    if (!known.has(key)) {
      throw invalidArguments(
        `There is no operation ${quoted}. A key looks like "${pairs[0]?.key}".`,
      );
    }
    if (listed.has(key)) throw invalidArguments(`"operations" lists ${quoted} twice.`);
    listed.set(key, given);
  }
  return listed;
}

function settle(
  { before, after, change }: Pair,
  { accepts, take, acceptHints }: { accepts: boolean; take?: boolean; acceptHints: boolean },
): KeptTool | undefined {
  if (!after) return accepts || !before?.choice.taken ? undefined : before;
  const hints = hintsFor(before, after, acceptHints);
  if (!before) {
    return { ...after, choice: { taken: accepts, action: after.action, hints, corrected: false } };
  }
  const { choice } = before;
  // One that is not in use has nothing to pin, so it follows its source.
  if (!choice.taken) return { ...after, choice: { ...choice, hints, taken: take === true } };
  if (change === "none") return { ...before, choice: { ...choice, taken: take !== false } };
  return accepts ? { ...after, choice: { ...choice, hints } } : before;
}

export function hintsFor(
  before: KeptTool | undefined,
  after: ImportedTool,
  accepted: boolean,
): Hints {
  if (before?.choice.corrected) return before.choice.hints;
  if (accepted) return after.hints;
  return before && isSame(before.hints, after.hints) ? before.choice.hints : {};
}

function amend(providerId: string, choice: Choice, given?: ToolChoice): Choice {
  const action =
    choice.taken && given?.action ? readAction(providerId, given.action) : choice.action;
  if (!given?.hints) return { ...choice, action };
  if (given.hints.readOnly && given.hints.destructive) {
    throw invalidArguments(`"${given.key}" cannot be both read-only and destructive.`);
  }
  const corrected = choice.corrected || !isSame(given.hints, choice.hints);
  return { ...choice, action, hints: given.hints, corrected };
}

function readAction(providerId: string, typed: string): string {
  const action = typed.trim().toLowerCase();
  if (SNAKE_CASE.test(action) && action.length <= roomFor(providerId)) return action;
  throw invalidArguments(
    `"${typed.slice(0, 100)}" cannot follow ${providerId}_ in a tool's name. Use at most ` +
      `${roomFor(providerId)} letters, digits and single underscores.`,
  );
}

/**
 * A tool of rank 0 keeps its name, and any other gives way to a lower rank and gets a number. One
 * that is left out has a name of its own too, since rules may still name it.
 */
function makeNamesUnique(
  providerId: string,
  tools: KeptTool[],
  rankOf: (tool: KeptTool) => number,
): void {
  const owners = new Map([[COLLECTOR, "Patchbay's own tool for long jobs"]]);
  const yielding: KeptTool[] = [];
  for (const tool of tools.toSorted((one, other) => rankOf(one) - rankOf(other))) {
    const { action } = tool.choice;
    const owner = owners.get(action);
    if (!owner) owners.set(action, tool.key);
    else if (rankOf(tool) > 0) yielding.push(tool);
    else {
      throw invalidArguments(
        `"${owner}" and "${tool.key}" would both be named ${providerId}_${action}. Rename one.`,
      );
    }
  }
  for (const { key, choice } of yielding) {
    const stem = choice.action;
    for (let number = 2; owners.has(choice.action); number++) {
      const room = roomFor(providerId) - `_${number}`.length;
      choice.action = `${stem.slice(0, room).replace(/_$/, "")}_${number}`;
    }
    owners.set(choice.action, key);
  }
}
