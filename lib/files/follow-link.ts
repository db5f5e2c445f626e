import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import { forSteps } from "@/lib/access/narrow";
import { can } from "@/lib/access/permissions";
import type { FileRow } from "@/lib/infra/database/database";
import type { Files } from "./files";
import type { LinkKind } from "./links";

/** Undefined if the link was altered, has expired, or was given to someone who has lost access. */
export async function followLink(
  { files, callers }: { files: Files; callers: Callers },
  kind: LinkKind,
  { path, query }: { path: string; query: string },
): Promise<{ row: FileRow; holder: Caller } | undefined> {
  const link = files.links.verify(kind, path, query);
  if (!link || (await callers.wasRotatedSince(link.holder, link.signedAt))) return undefined;
  const row = await files.findLinked(link.id);
  const holder = await callers.find({ ...link.holder, organizationId: row.organizationId ?? "" });
  // A key that may only start workflows gets links from their steps.
  return holder && can(forSteps(holder), "use files") ? { row, holder } : undefined;
}
