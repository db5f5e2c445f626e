import { setMaxListeners } from "node:events";
import type { Caller } from "@/lib/access/caller";
import type { RunRow } from "@/lib/infra/database/database";
import { invalidArguments, isOutage, OUTAGE_RETRY_SECONDS } from "@/lib/infra/errors";
import type { ToolNode } from "@/lib/nodes/provider";
import { type Step, TRIGGER } from "@/lib/workflows/definition";
import { Graph } from "@/lib/workflows/graph";
import { stepNode } from "@/lib/workflows/step-nodes";
import { aggregateItems } from "@/lib/workflows/system/aggregate-items";
import type { Version } from "@/lib/workflows/versions";
import { Decisions } from "./decisions";
import { gather, type Item, join, keyAt } from "./items";
import { Journal } from "./journal";
import { JournalMeter } from "./journal-meter";
import { runCaller } from "./run-caller";
import type { RunContext, RunServices } from "./run-context";
import { pendingStep, type StepState } from "./run-view";
import { StepRun, type Yielded } from "./step-run";
import { traceStep } from "./trace-run";
import { WaitingRoom } from "./waiting-room";

/** How long a change to the starter's or the author's access can go unseen. */
const CALLER_TTL_MS = 1000;
/** A run stays in memory through a wait that is short beside the cost of reading it again. */
const STAY_MS = { least: 1000, perEntry: 20, most: 61_000 };

/** Why a run stopped short of its last step. */
export type Stop =
  | { kind: "wait"; until: number }
  | { kind: "cancel" }
  | { kind: "error"; error: unknown }
  /** This process is closing, or no longer holds the run. */
  | { kind: "leave" };

/** Carries a run as far as it can go now. It replays the journal, and does what is missing. */
export class RunPass {
  readonly decisions: Decisions;
  private readonly states: Map<string, StepState>;
  private readonly graph: Graph;
  private readonly context: RunContext;
  private readonly results = new Map<string, Promise<Yielded[]>>();
  private known: { caller: Promise<Caller>; until: number } | undefined;

  /** Aborting `stopping`, with a `Stop` as the reason, ends the pass. */
  constructor(
    services: RunServices,
    private readonly row: RunRow,
    private readonly version: Version,
    private readonly stopping: AbortController,
  ) {
    const { signal } = stopping;
    setMaxListeners(0, signal);
    this.graph = new Graph(version.definition);
    this.states = new Map((JSON.parse(row.steps) as StepState[]).map((step) => [step.id, step]));
    const journal = new Journal(services, row, () => this.stop({ kind: "leave" }));
    const room = new WaitingRoom(signal, (until) => {
      const stayMs = Math.min(STAY_MS.least + STAY_MS.perEntry * journal.size, STAY_MS.most);
      if (until - Date.now() > stayMs) this.stop({ kind: "wait", until });
    });
    const decisions = new Decisions(services.approvals, row);
    this.decisions = decisions;
    this.context = {
      id: row.id,
      services,
      journal,
      meter: new JournalMeter(services.database, row, journal),
      room,
      decisions,
      signal,
      caller: () => this.caller(),
    };
  }

  get steps(): StepState[] {
    return [...this.states.values()];
  }

  /** Resolves once all that it did is stored. Undefined means that every step has ended. */
  async carryOut(): Promise<Stop | undefined> {
    const { journal, meter, signal } = this.context;
    await Promise.all([...this.states.keys()].map((id) => this.resultOf(id)));
    await journal.flush();
    await meter.settle();
    return signal.reason;
  }

  private stop(reason: Stop): void {
    const mustWait = reason.kind === "error" && isOutage(reason.error);
    const until = Date.now() + OUTAGE_RETRY_SECONDS * 1000;
    this.stopping.abort(mustWait ? ({ kind: "wait", until } satisfies Stop) : reason);
  }

  private caller(): Promise<Caller> {
    if (!this.known || this.known.until < performance.now()) {
      const { starterKind, starterId: id, starterName: name } = this.row;
      const starter = { kind: starterKind as Caller["kind"], id, name };
      const caller = runCaller(this.context.services.callers, starter, this.version);
      this.known = { caller, until: performance.now() + CALLER_TTL_MS };
    }
    return this.known.caller;
  }

  /** Each step runs once, however many ask for its items. Never rejects. */
  private resultOf(id: string): Promise<Yielded[]> {
    let result = this.results.get(id);
    if (!result) {
      const step = this.graph.step(id);
      result = (step ? this.runStep(step) : this.firstItems()).catch((error) => {
        this.stop({ kind: "error", error });
        return [];
      });
      this.results.set(id, result);
    }
    return result;
  }

  private async firstItems(): Promise<Yielded[]> {
    const { journal } = this.context;
    await journal.load(TRIGGER);
    const items = journal.get(TRIGGER, "")?.outputs ?? [];
    return items.map((data, index) => ({ key: keyAt(index), data, stepId: TRIGGER, parents: [] }));
  }

  private async runStep(step: Step): Promise<Yielded[]> {
    const { context, graph, states } = this;
    const batches = await Promise.all(graph.parentsOf(step.id).map((id) => this.sent(id, step)));
    if (context.signal.aborted) return [];

    const state = pendingStep(step.id);
    const gathers = step.node === aggregateItems.name && !step.settings?.disabled;
    const lacksItems = [...graph.ancestorsOf(step.id)].some(
      (id) => states.get(id)?.status === "failed",
    );
    if (lacksItems && (gathers || batches.length > 1)) {
      states.set(step.id, { ...state, status: "blocked" });
      return [];
    }
    const incoming: Item[] = batches.length > 1 ? join(batches) : batches.flat();
    const items = gathers ? gather(incoming) : incoming;
    if (items.length === 0) {
      states.set(step.id, { ...state, status: "skipped" });
      return [];
    }

    const node = await context.room.work(() => this.prepare(step));
    Object.assign(state, { status: "running", received: items.length });
    states.set(step.id, state);
    const work = new StepRun(context, step, node, state);
    await traceStep(step, state, () =>
      work.process(items, (error) => this.stop({ kind: "error", error })),
    );
    if (state.succeeded + state.failed < items.length) return [];

    state.status = state.failed > 0 && !step.settings?.continueOnError ? "failed" : "succeeded";
    state.waiting = null;
    return work.yielded(items);
  }

  /** The items that a parent sends down its edges to this step. */
  private async sent(parentId: string, step: Step): Promise<Item[]> {
    const edges = this.graph.edgesInto(step.id).filter(({ from }) => from === parentId);
    const items = await this.resultOf(parentId);
    return items.filter((item) => edges.some(({ branch }) => branch === item.branch));
  }

  /** Reads the step's entries, and answers with its node unless it is disabled. */
  private async prepare(step: Step): Promise<ToolNode | undefined> {
    const { journal, services } = this.context;
    const isNew = this.row.status === "queued" && this.row.retryOfId === null;
    if (!isNew) await journal.load(step.id);
    if (step.settings?.disabled) return;
    const node = stepNode(await services.catalogs.of(this.row), step.node);
    if (node) return node;
    throw invalidArguments(`Patchbay no longer has the node "${step.node}" of step "${step.id}".`);
  }
}
