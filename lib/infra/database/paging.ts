export interface PageRequest {
  limit: number;
  /** The id of the last row of the page before. */
  cursor?: string;
}

export interface Listing<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Newest first, by id: a deep page costs the same as the first, and new rows shift nothing. */
export function pageQuery<Where>(
  where: Where,
  { limit, cursor }: PageRequest,
): { where: { AND: [Where, { id?: { lt: string } }] }; orderBy: { id: "desc" }; take: number } {
  return {
    where: { AND: [where, cursor ? { id: { lt: cursor } } : {}] },
    orderBy: { id: "desc" },
    take: limit + 1,
  };
}

/** Shapes the rows that `pageQuery` found. The extra row only says that more exist. */
export function toListing<Row extends { id: string }, Item>(
  rows: Row[],
  { limit }: PageRequest,
  describe: (row: Row) => Item,
): Listing<Item> {
  const page = rows.slice(0, limit);
  return {
    items: page.map(describe),
    nextCursor: rows.length > limit ? (page.at(-1)?.id ?? null) : null,
  };
}
