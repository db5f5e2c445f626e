import { type PageRequest, pageQuery } from "./paging";

const SCANNED_AT_ONCE = 2000;

export interface NamedPageRequest extends PageRequest {
  name?: string;
}

type PageQuery<Where> = ReturnType<typeof pageQuery<Where>>;
type ReadNames<Where> = (
  query: PageQuery<Where> & { select: { id: true; name: true } },
) => Promise<{ id: string; name: string }[]>;

/**
 * `pageQuery`, for the rows whose name holds the given text. Names are compared here, because
 * SQLite ignores the case of ASCII letters only, and Prisma's `contains` takes % and _ for wildcards.
 */
export async function namedPageQuery<Where>(
  where: Where,
  page: NamedPageRequest,
  readNames: ReadNames<Where>,
): Promise<PageQuery<Where | { id: { in: string[] } }>> {
  const wanted = asRead(page.name ?? "").trim();
  if (!wanted) return pageQuery(where, page);

  const ids: string[] = [];
  let { cursor } = page;
  do {
    const query = pageQuery(where, { limit: SCANNED_AT_ONCE, cursor });
    const rows = await readNames({ ...query, select: { id: true, name: true } });
    ids.push(...rows.filter(({ name }) => asRead(name).includes(wanted)).map(({ id }) => id));
    cursor = rows[SCANNED_AT_ONCE]?.id;
  } while (cursor && ids.length <= page.limit);
  return pageQuery({ id: { in: ids.slice(0, page.limit + 1) } }, page);
}

/** Neither a person nor a model tells names apart by letter case or spacing. */
export function asRead(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}
