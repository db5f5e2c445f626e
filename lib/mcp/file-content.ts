import { buffer } from "node:stream/consumers";
import type { ContentBlock } from "@modelcontextprotocol/server";
import type { Caller } from "@/lib/access/caller";
import type { Files } from "@/lib/files/files";
import { fileIdsIn } from "@/lib/files/reference";
import type { FileRow } from "@/lib/infra/database/database";

const FIRST_REVISION_WITH_LINKS = "2025-06-18";
const MAX_FILES = 20;
/** For all of a result's images. In base64 they stay under the 1 MB at which clients refuse it. */
const MAX_INLINE_BYTES = 700_000;

/** What models can see, by their first bytes: a model's API refuses an image that is mislabelled. */
const IMAGE_STARTS = {
  "image/png": /^89504e47/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^47494638/,
  "image/webp": /^52494646.{8}57454250/,
};

/**
 * What stands beside a result's JSON: a link for each of its files, and small images themselves.
 * A client that names no revision speaks 2025-03-26, which has no such links.
 */
export async function fileContent(
  files: Files,
  { caller, revision }: { caller: Caller; revision: string | null },
  items: unknown[],
): Promise<ContentBlock[]> {
  const blocks: ContentBlock[] = [];
  let room = MAX_INLINE_BYTES;
  for (const id of [...fileIdsIn(items)].slice(0, MAX_FILES)) {
    // The call has succeeded, and its JSON says all that matters.
    const row = await files.find(caller, id).catch(() => undefined);
    if (!row) continue;

    const { name, mediaType, size, url } = files.describe(row, caller);
    if ((revision ?? "") >= FIRST_REVISION_WITH_LINKS) {
      blocks.push({ type: "resource_link", uri: url, name, mimeType: mediaType, size });
    }
    if (!mediaType.startsWith("image/") || size > room) continue;
    const image = await imageOf(files, row).catch(() => undefined);
    if (!image) continue;
    blocks.push(image);
    room -= size;
  }
  return blocks;
}

async function imageOf(files: Files, row: FileRow): Promise<ContentBlock | undefined> {
  const bytes = await buffer(files.read(row));
  const start = bytes.toString("hex", 0, 12);
  const [mimeType] = Object.entries(IMAGE_STARTS).find(([, form]) => form.test(start)) ?? [];
  return mimeType ? { type: "image", mimeType, data: bytes.toString("base64") } : undefined;
}
