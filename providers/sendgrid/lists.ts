import { Page, pickByName, readAllPages, type VendorApi } from "@/lib/nodes";

const MAX_PAGE_SIZE = 200;

interface Named {
  id: string;
  name: string;
}

interface Template extends Named {
  versions?: { active?: number; subject?: string }[];
}

type Query = Record<string, string | number | undefined>;

/** Legacy templates are left out, since they take no data. */
export function readTemplates(api: VendorApi, query: Query): Promise<Page<Template>> {
  return readPage(api, "templates", { generations: "dynamic", ...query });
}

/** An id needs no look-up, so a key that may only send can use it. */
export async function findTemplateId(api: VendorApi, idOrName: string): Promise<string> {
  if (/^d-[\da-f]{32}$/.test(idOrName)) return idOrName;
  return pickId(await readAll((query) => readTemplates(api, query)), idOrName, "template");
}

export async function findListIds(api: VendorApi, idsOrNames: string[]): Promise<string[]> {
  if (idsOrNames.length === 0) return [];
  const lists = await readAll((query) => readPage(api, "marketing/lists", query));
  return idsOrNames.map((typed) => pickId(lists, typed, "list"));
}

async function readPage<Item extends Named>(
  api: VendorApi,
  target: string,
  query: Query,
): Promise<Page<Item>> {
  const { result = [], _metadata } = await api.get<{
    result?: Item[];
    _metadata?: { next?: string };
  }>(target, query);
  return new Page(result, URL.parse(_metadata?.next ?? "")?.searchParams.get("page_token"));
}

function readAll(read: (query: Query) => Promise<Page<Named>>): Promise<Named[]> {
  return readAllPages((cursor) => read({ page_size: MAX_PAGE_SIZE, page_token: cursor }));
}

function pickId(items: Named[], typed: string, kind: string): string {
  return pickByName(items, typed, { kind, idOf: ({ id }) => id, namesOf: ({ name }) => [name] }).id;
}
