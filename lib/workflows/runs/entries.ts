import type { Vault } from "@/lib/credentials/vault";
import type { RunEntryRow, RunRow } from "@/lib/infra/database/database";
import type { ErrorCode } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { Branch } from "@/lib/workflows/definition";

/** About what a row of a journal takes beside its sealed text. */
export const ENTRY_BYTES = 256;

/** What an item waits for. It is looked at again at `until`, and whenever its run is taken up. */
export interface Wait {
  reason: "sleep" | "retry" | "limit" | "job" | "approval";
  /** In milliseconds since 1970. */
  until: number;
  /** Deciding it ends the wait early. */
  approval?: { id: string; runId: string };
}

/** How one item stands in one step. */
export interface Entry {
  /**
   * `written`: the model has written its arguments, which are yet to be sent.
   * `sending`: its write may have left. `continued`: it failed, and went on as an error item.
   * After `succeeded`, `failed` and `continued` nothing changes.
   */
  status: "written" | "sending" | "waiting" | "succeeded" | "failed" | "continued";
  /** The tries that failed before this one. */
  failures?: number;
  /** Its latest call in history, and the job that the call became. */
  callId?: string;
  /** What the model wrote. Every later entry repeats it, so that it is never asked again. */
  written?: JsonObject;
  wait?: Wait;
  outputs?: JsonObject[];
  branch?: Branch;
  nextCursor?: string;
  notice?: string;
  error?: { code: ErrorCode; message: string };
}

export type EntryAddress = Pick<RunEntryRow, "stepId" | "itemKey" | "turn">;
type Owner = Pick<RunRow, "id" | "organizationId" | "workflowId">;

export function hasEnded(entry: Entry | undefined): boolean {
  return (
    entry?.status === "succeeded" || entry?.status === "failed" || entry?.status === "continued"
  );
}

/** Its request may have left, so all that remains is to learn what became of it. */
export function wasSent(entry: Entry | undefined): boolean {
  return entry?.status === "sending" || entry?.wait?.reason === "job";
}

/**
 * Later steps need outputs whole, so they are sealed where history would mask and cut them. The
 * seal names the workflow and not the run, so that a retry can copy rows as they are.
 */
export function sealEntry(vault: Vault, run: Owner, at: EntryAddress, entry: Entry): RunEntryRow {
  const { sealed, keyVersion } = vault.seal(sealedFor(run), { ...entry });
  return {
    runId: run.id,
    stepId: at.stepId,
    itemKey: at.itemKey,
    turn: at.turn,
    status: entry.status,
    errorCode: entry.error?.code ?? null,
    sealed: Buffer.from(sealed).toString("base64"),
    keyVersion,
  };
}

export function openEntry(vault: Vault, run: Owner, { sealed, keyVersion }: RunEntryRow): Entry {
  const row = { ...sealedFor(run), sealed: Buffer.from(sealed, "base64"), keyVersion };
  return vault.open(row) as unknown as Entry;
}

function sealedFor({ workflowId, organizationId }: Owner) {
  return { id: workflowId, organizationId, type: "run" };
}
