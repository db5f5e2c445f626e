import { setImmediate as nextTurn } from "node:timers/promises";
import { PatchbayError } from "@/lib/infra/errors";
import { describeSize } from "@/lib/infra/sizes";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Branch, Step } from "@/lib/workflows/definition";
import { MAX_ITEMS_PER_STEP, MAX_RUN_BYTES } from "@/lib/workflows/limits";
import { condition } from "@/lib/workflows/system/condition";
import { type Entry, hasEnded, type Wait, wasSent } from "./entries";
import { ItemAttempts } from "./item-attempts";
import { type Item, keyAt } from "./items";
import type { RunContext } from "./run-context";
import type { StepState } from "./run-view";
import { passThrough } from "./step-result";

const READS_AT_ONCE = 4;
/** An item that waits for one of these lets later items go ahead. Any other keeps its place. */
const STEPS_ASIDE: Wait["reason"][] = ["sleep", "approval"];
/** A decision wakes its run. This is for when the news of one is lost. */
const LOOK_FOR_DECISIONS_MS = 5 * 60_000;

export interface Yielded extends Item {
  branch?: Branch;
}

/** One walk over the items that have not ended. */
interface Round {
  isAsking: boolean;
  /** After a wait for a limit it starts over, so that items approved meanwhile are not held up. */
  isCutShort: boolean;
}

/** One step's work on the items that it received. It keeps `state` up to date. */
export class StepRun {
  constructor(
    private readonly run: RunContext,
    private readonly step: Step,
    /** Undefined if the step is disabled. */
    private readonly node: ToolNode | undefined,
    private readonly state: StepState,
  ) {}

  /** Resolves once every item has ended or the run has stopped. `stop` hears why it cannot go on. */
  async process(items: Item[], stop: (error: unknown) => void): Promise<void> {
    const { room, signal, decisions } = this.run;
    let open = items.filter((item) => !this.countIfEnded(this.lastEntry(item)));
    while (open.length > 0 && !signal.aborted) {
      const nextDecision = decisions.next;
      const round = { isAsking: false, isCutShort: false };
      const queue = open.values();
      const lane = async (): Promise<void> => {
        for (const item of queue)
          if (!signal.aborted && !round.isCutShort) await this.advance(item, round);
      };
      await Promise.all(Array.from({ length: this.lanes }, () => room.work(lane).catch(stop)));

      open = open.filter((item) => !hasEnded(this.lastEntry(item)));
      if (round.isCutShort) continue;
      const waits = open.flatMap((item) => this.lastEntry(item)?.wait ?? []);
      if (signal.aborted || waits.length === 0) return;
      // The step cannot end before the last of them does, so the run wakes once and not for each.
      const last = waits.reduce((a, b) => (a.until > b.until ? a : b));
      await room.work(() => this.waitOut(last, nextDecision));
    }
  }

  yielded(items: Item[]): Yielded[] {
    const stepId = this.step.id;
    return items.flatMap((item) => {
      const { outputs = [], branch, status } = this.lastEntry(item) ?? {};
      return outputs.map((data, index) => ({
        key: outputs.length > 1 ? item.key + keyAt(index) : item.key,
        data,
        stepId,
        parents: [item],
        branch: this.step.node === condition.name ? branchOf(branch, status) : undefined,
      }));
    });
  }

  private get lanes(): number {
    const { node, step } = this;
    if (!node || node.workflowOnly) return 1;
    return step.settings?.concurrency ?? (node.hints.readOnly ? READS_AT_ONCE : 1);
  }

  private lastEntry(item: Item): Entry | undefined {
    return this.run.journal.get(this.step.id, item.key);
  }

  private async advance(item: Item, round: Round): Promise<void> {
    const { run, step, node } = this;
    const attempts = node && new ItemAttempts(run, step, node, item);
    let entry = this.lastEntry(item);
    while (!run.signal.aborted) {
      if (entry?.wait && entry.wait.until > Date.now() && !(await this.isDecided(entry.wait))) {
        const { reason } = entry.wait;
        round.isAsking ||= reason === "approval";
        if (STEPS_ASIDE.includes(reason)) return;
        await this.waitOut(entry.wait);
        round.isCutShort ||= round.isAsking && reason === "limit";
        if (round.isCutShort) return;
        continue;
      }
      if (!wasSent(entry)) await run.meter.requireRoom();
      if (run.signal.aborted) return;
      entry = attempts ? await attempts.next(entry) : passThrough(item);
      if (!entry) return;
      // Others get a turn here, so that this outcome and the next item's mark share a commit.
      await nextTurn();
      if (isNews(entry, this.lastEntry(item))) void run.journal.add(step.id, item.key, entry);
      if (this.countIfEnded(entry)) return;
    }
  }

  /** A retry inherits the waits of the run before it, whose approvals were withdrawn. */
  private async isDecided({ approval }: Wait): Promise<boolean> {
    if (!approval) return false;
    return approval.runId !== this.run.id || this.run.decisions.has(approval.id);
  }

  private async waitOut({ reason, until }: Wait, nextDecision?: AbortSignal): Promise<void> {
    const { state, run } = this;
    state.status = "waiting";
    state.waiting = { reason, until: new Date(until).toISOString() };
    if (reason === "approval") {
      await run.room.waitUntil(Math.min(until, Date.now() + LOOK_FOR_DECISIONS_MS), nextDecision);
      if (!nextDecision?.aborted) run.decisions.lookAgain();
    } else {
      await run.room.waitUntil(until);
    }
    if (run.signal.aborted) return;
    state.status = "running";
    state.waiting = null;
  }

  private countIfEnded(entry: Entry | undefined): boolean {
    if (!entry || !hasEnded(entry)) return false;
    const { state, step, run } = this;
    if (entry.status === "succeeded") state.succeeded++;
    else state.failed++;
    if (entry.error?.code === "outcome_unknown") state.unknown++;
    state.yielded += entry.outputs?.length ?? 0;
    state.hasMorePages ||= entry.nextCursor !== undefined;

    if (state.yielded > MAX_ITEMS_PER_STEP) {
      throw tooLarge(`Step "${step.id}" yields more than ${MAX_ITEMS_PER_STEP} items.`);
    }
    if (run.journal.bytes > MAX_RUN_BYTES) {
      throw tooLarge(`At step "${step.id}", the run's items pass ${describeSize(MAX_RUN_BYTES)}.`);
    }
    return true;
  }
}

/** A condition that failed sends its item down the false branch, and a disabled one the true. */
function branchOf(chosen: Branch | undefined, status: Entry["status"] | undefined): Branch {
  return chosen ?? (status === "continued" ? "false" : "true");
}

/** Waiting on for the same thing adds no row. */
function isNews(entry: Entry, stored: Entry | undefined): boolean {
  const reason = entry.wait?.reason;
  return (
    reason === undefined ||
    reason === "retry" ||
    reason === "approval" ||
    reason !== stored?.wait?.reason
  );
}

function tooLarge(fault: string): PatchbayError {
  return new PatchbayError("too_large", `${fault} Split the work over several runs.`);
}
