import { Page, readAllPages } from "@/lib/nodes";

export interface List<Item> {
  results: Item[];
  next_cursor: string | null;
  request_status?: { type: "complete" | "incomplete" };
}

export const LARGEST_PAGE = 100;

export function readAll<Item>(
  readPage: (paging: { page_size: number; start_cursor?: string }) => Promise<List<Item>>,
): Promise<Item[]> {
  return readAllPages(async (cursor) => {
    const page = await readPage({ page_size: LARGEST_PAGE, start_cursor: cursor });
    return new Page(page.results, page.next_cursor);
  });
}
