import type { JsonObject } from "@/lib/infra/json";
import type { Page } from "@/lib/nodes/paging";
import type { ToolNode } from "@/lib/nodes/provider";
import type { CallResult } from "./call";

/** About 10,000 tokens of JSON. Some clients refuse a result of 25,000. */
const MAX_PAGE_BYTES = 32_000;

/** The rest of a page that was cut: `rest:<items already given>:<limit>:<the node's cursor>`. */
const REST_OF_PAGE = /^rest:(\d{1,6}):([1-9]\d{0,5}):(.*)$/;

export interface Position {
  /** What the node is run with. */
  input: JsonObject;
  /** How many of the items that it returns the caller already has. */
  skip: number;
}

/** A vendor's cursor cannot point into a page, so the rest of one is found by asking for it again. */
export function readPosition(node: ToolNode, input: JsonObject): Position {
  const rest = typeof input.cursor === "string" && REST_OF_PAGE.exec(input.cursor);
  if (!rest) return { input, skip: 0 };
  const [, skip, limit, cursor] = rest;
  const maxLimit = node.input.properties?.limit?.maximum ?? 1;
  return {
    input: { ...input, limit: Math.min(Number(limit), maxLimit), cursor: cursor || undefined },
    skip: Number(skip),
  };
}

/** Keeps the items that fit, and always at least one, so that paging makes progress. */
export function fitPage(page: Page<unknown>, { input, skip }: Position): CallResult {
  const items = page.items.slice(skip);
  let bytes = 0;
  const overflow = items.findIndex((item, index) => {
    bytes += Buffer.byteLength(JSON.stringify(item)) + 1;
    return bytes > MAX_PAGE_BYTES && index > 0;
  });

  if (overflow < 0) return page.nextCursor ? { items, nextCursor: page.nextCursor } : { items };
  return {
    items: items.slice(0, overflow),
    nextCursor: `rest:${skip + overflow}:${input.limit}:${input.cursor ?? ""}`,
    notice: "This page was shortened to fit. Pass nextCursor as cursor to get the rest.",
  };
}
