import Type, { type TInteger, type TOptional, type TString } from "typebox";
import { invalidArguments, type PatchbayError } from "@/lib/infra/errors";
import { identifier } from "./fields";

/**
 * Part of a longer list. Patchbay shortens a page that would flood a model's context, or
 * that is longer than the caller's limit, so a vendor's unpaged list can be returned whole.
 */
export class Page<Item> {
  readonly nextCursor: string | undefined;

  /** Vendors mark the last page with a missing, null or empty cursor. */
  constructor(
    readonly items: Item[],
    nextCursor?: string | null,
    /** What the caller should know of the whole list, such as that it may be incomplete. */
    readonly notice?: string,
  ) {
    this.nextCursor = nextCursor || undefined;
  }
}

/** A whole list, such as one in which to look a name up. */
export async function readAllPages<Item>(
  readPage: (cursor?: string) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await readPage(cursor);
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}

/** The input fields of a node that returns a `Page`. */
export function pageFields(limits: { default: number; maximum: number }): {
  limit: TInteger;
  cursor: TOptional<TString>;
} {
  return {
    limit: Type.Integer({
      title: "Limit",
      description: "The most items to return.",
      minimum: 1,
      ...limits,
    }),
    cursor: Type.Optional(
      identifier({ title: "Cursor", description: "The nextCursor of the page before." }),
    ),
  };
}

/**
 * For a vendor that numbers its pages, from 1. The cursor keeps their size, since the same number
 * means other items at another size.
 */
export function numberedPage({ limit, cursor }: { limit: number; cursor?: string }): {
  page: number;
  size: number;
  nextCursor: string;
} {
  const [, page, size] = /^([1-9]\d{0,8})x([1-9]\d{0,3})$/.exec(cursor ?? `1x${limit}`) ?? [];
  if (!page || !size) throw unknownCursor();
  return { page: Number(page), size: Number(size), nextCursor: `${Number(page) + 1}x${size}` };
}

/** For a vendor that skips items. The next cursor is the next offset, as text. */
export function readOffset(cursor = "0"): number {
  if (!/^\d{1,9}$/.test(cursor)) throw unknownCursor();
  return Number(cursor);
}

export function unknownCursor(): PatchbayError {
  return invalidArguments('"cursor" must be a nextCursor of this tool.');
}
