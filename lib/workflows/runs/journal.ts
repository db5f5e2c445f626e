import { setImmediate as nextTurn } from "node:timers/promises";
import type { Vault } from "@/lib/credentials/vault";
import type { Database, RunEntryRow, RunRow } from "@/lib/infra/database/database";
import { GroupCommit } from "@/lib/infra/database/group-commit";
import { ENTRY_BYTES, type Entry, openEntry, sealEntry } from "./entries";

const ROWS_PER_COMMIT = 128;
const ROWS_PER_READ = 500;
const BYTES_PER_BASE64_DIGIT = 3 / 4;

/** A run's entries: read once when the run is taken up, and from then on only added to. */
export class Journal {
  /** Of the entries that hold outputs, an error, or what a model wrote. */
  bytes = 0;
  /** What the entries added since the run was taken up take on disk. */
  addedBytes = 0;
  private readonly latest = new Map<string, { turn: number; entry: Entry }>();
  private readonly commits = new GroupCommit<RunEntryRow>(
    (rows) => this.write(rows),
    ROWS_PER_COMMIT,
  );
  private privateToId: string | null;
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly deps: { database: Database; vault: Vault },
    private readonly run: RunRow,
    private readonly onFailure: () => void,
  ) {
    this.privateToId = run.privateToId;
  }

  get size(): number {
    return this.latest.size;
  }

  get isPrivate(): boolean {
    return this.privateToId !== null;
  }

  /** It is stored ahead of every entry that is added from now on. */
  makePrivateTo(userId: string): void {
    this.privateToId ??= userId;
  }

  async load(stepId: string): Promise<void> {
    for (let from = ""; ; await nextTurn()) {
      const rows = await this.deps.database.runEntry.findMany({
        where: { runId: this.run.id, stepId, itemKey: { gte: from } },
        orderBy: [{ itemKey: "asc" }, { turn: "asc" }],
        take: ROWS_PER_READ,
      });
      for (const row of rows) {
        const known = this.latest.get(`${stepId} ${row.itemKey}`)?.turn ?? -1;
        if (row.turn > known) this.remember(row, openEntry(this.deps.vault, this.run, row));
        from = row.itemKey;
      }
      if (rows.length < ROWS_PER_READ) return;
    }
  }

  get(stepId: string, itemKey: string): Entry | undefined {
    return this.latest.get(`${stepId} ${itemKey}`)?.entry;
  }

  /** Resolves once this entry, and every one before it, is on disk. It need not be awaited. */
  add(stepId: string, itemKey: string, entry: Entry): Promise<void> {
    const turn = (this.latest.get(`${stepId} ${itemKey}`)?.turn ?? -1) + 1;
    const row = sealEntry(this.deps.vault, this.run, { stepId, itemKey, turn }, entry);
    this.remember(row, entry);
    this.addedBytes += ENTRY_BYTES + row.sealed.length;
    return this.commits.add(row);
  }

  /** Rejects if any entry was not stored. */
  async flush(): Promise<void> {
    await this.commits.idle();
    if (this.failure) throw this.failure.error;
  }

  private remember({ stepId, itemKey, turn, sealed }: RunEntryRow, entry: Entry): void {
    this.latest.set(`${stepId} ${itemKey}`, { turn, entry });
    if (entry.outputs || entry.error || entry.status === "written")
      this.bytes += sealed.length * BYTES_PER_BASE64_DIGIT;
  }

  /** After one failure nothing more is written: a later entry may rest on the lost one. */
  private async write(rows: RunEntryRow[]): Promise<void> {
    const { database } = this.deps;
    const { privateToId, run } = this;
    if (this.failure) throw this.failure.error;
    try {
      if (privateToId !== run.privateToId) {
        await database.run.updateMany({ where: { id: run.id }, data: { privateToId } });
        run.privateToId = privateToId;
      }
      await database.appender.append("RunEntry", rows);
    } catch (error) {
      this.failure = { error };
      this.onFailure();
      throw error;
    }
  }
}
