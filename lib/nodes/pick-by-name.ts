import { invalidArguments } from "@/lib/infra/errors";
import { someOf } from "@/lib/infra/some-of";

const MAX_NAMES_SHOWN = 30;

interface Naming<Item> {
  /** What is looked for, such as "label". */
  kind: string;
  idOf(item: Item): string;
  /** The first is shown in messages. The others, such as a key or an address, match too. */
  namesOf(item: Item): (string | null | undefined)[];
}

/**
 * Finds the one item that a person means by an id or a name. An exact match beats one that differs
 * in case, accents or spacing. It never guesses between several, and says which there are.
 */
export function pickByName<Item>(items: Item[], typed: string, naming: Naming<Item>): Item {
  const { kind, idOf, namesOf } = naming;
  const folded = foldName(typed);
  const tests: ((item: Item) => boolean)[] = [
    (item) => idOf(item) === typed,
    (item) => namesOf(item).includes(typed),
    (item) => namesOf(item).some((name) => name && foldName(name) === folded),
  ];
  const matches = tests.map((test) => items.filter(test)).find(({ length }) => length > 0) ?? [];
  const [only, another] = matches;
  if (only !== undefined && another === undefined) return only;

  const quoted = JSON.stringify(typed);
  if (another !== undefined) {
    const choices = list(matches.map((item) => `${namesOf(item)[0]} (${idOf(item)})`));
    throw invalidArguments(`More than one ${kind} is called ${quoted}. Give its id: ${choices}.`);
  }
  const known = list(items.map((item) => namesOf(item)[0] ?? idOf(item)));
  throw invalidArguments(`No ${kind} is called ${quoted}. There are: ${known || "none"}.`);
}

/** For a `field` that may be left out when there is nothing to choose. `none` says what to do then. */
export function pickNamedOrOnly<Item>(
  items: Item[],
  typed: string | undefined,
  naming: Naming<Item> & { field: string; none: string },
): Item {
  const [only, another] = items;
  if (only === undefined) throw invalidArguments(naming.none);
  if (typed !== undefined) return pickByName(items, typed, naming);
  if (another === undefined) return only;

  const { kind, field, idOf, namesOf } = naming;
  const choices = list(items.map((item) => namesOf(item)[0] ?? idOf(item)));
  throw invalidArguments(`There is more than one ${kind}. Give one as "${field}": ${choices}.`);
}

/** People type names without their capitals and accents. */
export function foldName(name: string): string {
  const decomposed = name.toLowerCase().normalize("NFD");
  return decomposed
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function list(names: string[]): string {
  return someOf(names, MAX_NAMES_SHOWN);
}
