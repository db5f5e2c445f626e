import { Page, PatchbayError, type VendorApi } from "@/lib/nodes";

const ITEMS_PROPERTY = {
  "conversations.list": "channels",
  "conversations.history": "messages",
  "conversations.replies": "messages",
  "users.list": "members",
} as const;
const LARGEST_PAGE = 999;

type ListMethod = keyof typeof ITEMS_PROPERTY;
type Query = Parameters<VendorApi["get"]>[1];
type ListReply<Item> = { [Property in (typeof ITEMS_PROPERTY)[ListMethod]]?: Item[] } & {
  response_metadata?: { next_cursor?: string };
};

export async function readPage<Item>(
  api: VendorApi,
  method: ListMethod,
  query: Query,
): Promise<Page<Item>> {
  const reply = await api.get<ListReply<Item>>(method, query);
  const property = ITEMS_PROPERTY[method];
  const items = reply[property];
  if (!items) throw new PatchbayError("upstream_error", `Slack's reply holds no ${property}.`);
  return new Page(items, reply.response_metadata?.next_cursor);
}

/** Slack cannot look up a name, so finding one means reading pages until it turns up. */
export async function* readAll<Item>(
  api: VendorApi,
  method: ListMethod,
  query: Query = {},
): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await readPage<Item>(api, method, { ...query, limit: LARGEST_PAGE, cursor });
    yield* page.items;
    cursor = page.nextCursor;
  } while (cursor);
}
