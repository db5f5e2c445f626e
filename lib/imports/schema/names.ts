const MAX_FIELD_NAME = 48;

/** `getHTTPStatus_v2` is get, http, status, v2. Accents go, and so does what is not Latin. */
export function wordsOf(name: string): string[] {
  const spaced = name
    .slice(0, 300)
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])(?=[A-Z](?!s\b)[a-z])/g, "$1 ");
  return spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

export function titleOf(name: string): string {
  return capitalize(wordsOf(name).join(" ")) || name.slice(0, MAX_FIELD_NAME) || "Field";
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Hands out the camelCase names of one object's fields, each once. */
export class FieldNames {
  private readonly taken: Set<string>;

  /** `prefix` sets a name apart from a reserved one: `id` becomes `bodyId`. */
  constructor(
    private readonly reserved: readonly string[] = [],
    private readonly prefix = "field",
  ) {
    this.taken = new Set(reserved);
  }

  /**
   * By source name. One keeps the name that `former` has for it, or else itself if it is camelCase
   * already, whatever the order.
   */
  claimAll(names: string[], former = new Map<string, string>()): Map<string, string> {
    const kept = new Map(names.map((name) => [name, this.keep(former.get(name))]));
    const rank = (name: string): number => Number(camelCase(name) !== name);
    const ranked = names.toSorted().sort((a, b) => rank(a) - rank(b));
    return new Map(ranked.map((name) => [name, kept.get(name) ?? this.claim(name)]));
  }

  /** Hands out a name from an earlier reading, if it is still free. */
  keep(field: string | undefined): string | undefined {
    if (field === undefined || this.taken.has(field)) return undefined;
    this.taken.add(field);
    return field;
  }

  claim(name: string): string {
    let wish = camelCase(name);
    // Every object seems to have a field named "constructor".
    if (!/^[a-z]/.test(wish) || wish in Object.prototype || this.reserved.includes(wish)) {
      wish = this.prefix + capitalize(wish);
    }
    let field = wish;
    for (let count = 2; this.taken.has(field); count++) field = `${wish}${count}`;
    this.taken.add(field);
    return field;
  }
}

function camelCase(name: string): string {
  if (/^[a-z][a-zA-Z\d]*$/.test(name)) return name.slice(0, MAX_FIELD_NAME);
  // Some APIs tell filters apart by a sign alone, as in `DateSent<`.
  const [first = "", ...rest] = wordsOf(name.replace("<", " below ").replace(">", " above "));
  return (first + rest.map(capitalize).join("")).slice(0, MAX_FIELD_NAME);
}
