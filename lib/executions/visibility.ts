import type { Caller } from "@/lib/access/caller";
import { can } from "@/lib/access/permissions";
import type { Execution } from "@/lib/infra/database/database";

export const WITHHOLDING_REASONS = ["role", "private_credential"] as const;

/** The one caller whose calls this reader sees, or undefined if they see everyone's. */
export function onlyVisibleCaller(reader: Caller): string | undefined {
  return can(reader, "see everyone's history") ? undefined : reader.id;
}

/** Why the reader gets no arguments, output or error message of this call, or null if they do. */
export function whyWithheld(
  reader: Caller,
  { privateToId }: Pick<Execution, "privateToId">,
): (typeof WITHHOLDING_REASONS)[number] | null {
  if (!can(reader, "read arguments and outputs")) return "role";
  return privateToId === null || privateToId === reader.userId ? null : "private_credential";
}
