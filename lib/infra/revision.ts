import { createHash } from "node:crypto";
import Type from "typebox";
import { invalidArguments } from "./errors";

export const revisionField = Type.String({ description: "Changes whenever its content does." });

export const baseRevisionField = Type.Optional(
  Type.String({ description: "The revision that you edited. Another one is not replaced." }),
);

/** Made from the content, so it covers every way in which that can change. */
export function revisionOf(content: unknown): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
}

/** Refuses a save that would undo a change which its author has not seen. */
export function requireRevision(base: string | undefined, current: string, noun: string): void {
  if (base === undefined || base === current) return;
  throw invalidArguments(
    `Not saved: someone has changed this ${noun} in the meantime. Check it as it is now, then save again.`,
  );
}
