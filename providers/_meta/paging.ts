import { Page, readAllPages, type VendorApi } from "@/lib/nodes";

const LARGEST_PAGE = 100;

interface Edge<Item> {
  data?: Item[];
  paging?: { cursors?: { after?: string }; next?: string };
}

type Query = Record<string, string | undefined>;

export async function readPage<Item>(
  api: VendorApi,
  edge: string,
  query: Query,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<Page<Item>> {
  const { data = [], paging } = await api.get<Edge<Item>>(edge, { ...query, limit, after: cursor });
  // The last page has cursors too. Only `next` says that there is more.
  return new Page(data, paging?.next && paging.cursors?.after);
}

export function readAll<Item>(api: VendorApi, edge: string, query: Query): Promise<Item[]> {
  return readAllPages((cursor) => readPage(api, edge, query, { limit: LARGEST_PAGE, cursor }));
}
