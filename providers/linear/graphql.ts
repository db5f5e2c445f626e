import { Page, PatchbayError, readAllPages, type VendorApi } from "@/lib/nodes";

export interface Connection<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** A list at the root of Linear's schema. */
export interface List {
  name: string;
  filterType: string;
  fields: string;
}

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
const LARGEST_PAGE = 250;

/** What a user typed travels in `variables`, and never in the document. */
export async function query<Data>(
  api: VendorApi,
  document: string,
  variables?: object,
): Promise<Data> {
  const body = { query: document, variables };
  return (await api.post<{ data: Data }>("graphql", body, { effect: "none" })).data;
}

/** The document calls its one mutation `result`, and selects `success` in it. */
export async function mutate<Result>(
  api: VendorApi,
  document: string,
  variables: object,
): Promise<Partial<Result>> {
  type Reply = { data?: { result?: Result & { success: boolean } } };
  const { data } = await api.post<Reply>("graphql", { query: document, variables });
  if (data?.result?.success === false) {
    throw new PatchbayError("upstream_error", "Linear reported a failure, and gave no reason.");
  }
  return data?.result ?? {};
}

export async function readPage<Node>(
  api: VendorApi,
  { name, filterType, fields }: List,
  variables: { filter?: object; first: number; after?: string },
): Promise<Connection<Node>> {
  const document = `query ($filter: ${filterType}, $first: Int, $after: String) {
    list: ${name}(filter: $filter, first: $first, after: $after) { nodes { ${fields} } ${PAGE_INFO} }
  }`;
  return (await query<{ list: Connection<Node> }>(api, document, variables)).list;
}

export function readAll<Node>(api: VendorApi, list: List, filter?: object): Promise<Node[]> {
  return readAllPages(async (after) => {
    const page = await readPage<Node>(api, list, { filter, first: LARGEST_PAGE, after });
    return new Page(page.nodes, nextCursorOf(page));
  });
}

export function toPage<Node, Item>(
  connection: Connection<Node>,
  describe: (node: Node) => Item,
): Page<Item> {
  return new Page(connection.nodes.map(describe), nextCursorOf(connection));
}

/** The last page has an end cursor too. */
export function nextCursorOf({ pageInfo }: Connection<unknown>): string | undefined {
  return (pageInfo.hasNextPage && pageInfo.endCursor) || undefined;
}
