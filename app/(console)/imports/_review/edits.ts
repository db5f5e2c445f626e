import type { ToolSummary } from "@/lib/catalog/tool-summary";
import type { ImportedToolView, PreviewView, ToolChoice } from "@/lib/imports/schemas";
import type { Hints } from "@/lib/nodes/provider";

/** An operation of a preview, or of a provider, where nothing has changed. */
export type Operation = ImportedToolView &
  Partial<Pick<PreviewView["operations"][number], "change" | "changed">>;

export type Edit = Omit<ToolChoice, "key">;
export type Edits = ReadonlyMap<string, Edit>;
export type Effect = ToolSummary["effect"] | "unknown";

export const EFFECTS: Record<Effect, string> = {
  read: "Read-only",
  write: "Writes",
  destructive: "Destructive",
  unknown: "Unknown",
};

export function effectOf({ readOnly, destructive }: Hints): Effect {
  if (readOnly) return "read";
  if (destructive === undefined) return "unknown";
  return destructive ? "destructive" : "write";
}

/** What was taken for a read was also taken for safe to repeat, which a write need not be. */
export function withEffect({ readOnly, idempotent, openWorld }: Hints, effect: Effect): Hints {
  const others = { idempotent: readOnly ? undefined : idempotent, openWorld };
  if (effect === "unknown") return others;
  if (effect === "read") return { ...others, readOnly: true };
  return { ...others, readOnly: false, destructive: effect === "destructive" };
}

/** As it would be with the person's edit. */
export function edited(operation: Operation, edits: Edits): Operation {
  const edit = edits.get(operation.key);
  if (!edit) return operation;
  const { take = operation.taken, action = operation.action, hints = operation.hints } = edit;
  return { ...operation, taken: take, action, hints };
}

/** Keeps only what differs, so that undoing an edit leaves none. */
export function withEdits(
  edits: Edits,
  operations: Operation[],
  editOf: (current: Operation) => Edit,
): Edits {
  const next = new Map(edits);
  for (const operation of operations) {
    const { key } = operation;
    const edit = { ...edits.get(key), ...editOf(edited(operation, edits)) };
    if (edit.take === operation.taken) delete edit.take;
    if (edit.action === operation.action) delete edit.action;
    if (edit.hints && effectOf(edit.hints) === effectOf(operation.hints)) delete edit.hints;
    if (Object.keys(edit).length > 0) next.set(key, edit);
    else next.delete(key);
  }
  return next;
}

/**
 * Listing a preview's operation takes it, so each says whether it is taken. A provider's says only
 * what was edited, or renaming it would bring it back after a colleague has left it out.
 */
export function choicesOf(operations: Operation[], edits: Edits): ToolChoice[] {
  return operations.flatMap(({ key, taken, change }) =>
    edits.has(key) ? [{ key, take: change && taken, ...edits.get(key) }] : [],
  );
}
