import type { JsonObject } from "@/lib/infra/json";
import { startsJob, type ToolNode } from "@/lib/nodes/provider";
import { admit, isPutOff, limitRate } from "./admit";
import { authorize } from "./authorize";
import { Breaker } from "./breaker";
import {
  type Call,
  type CallRequest,
  type CallServices,
  newCall,
  type Outcome,
  type Success,
} from "./call";
import { check } from "./check";
import { clearToSend } from "./clear-to-send";
import { explain } from "./explain";
import { find, needsOwnCatalog } from "./find";
import { readPosition } from "./fit-page";
import { holdBack } from "./hold-back";
import { JobRunner } from "./jobs/job-runner";
import { JobWatcher } from "./jobs/job-watcher";
import { type Parsed, parse } from "./parse";
import { protectArguments } from "./protect-arguments";
import { record, wouldPileUp } from "./record";
import { resolve } from "./resolve";
import { run } from "./run";
import { RunOnce } from "./run-once";
import { traceCall } from "./trace-call";

/** The one way to run a node. Every interface is an adapter over it. */
export class Pipeline {
  private readonly underWay = new Set<Promise<Outcome>>();
  readonly jobs: JobRunner;
  readonly watcher: JobWatcher;
  private readonly once: RunOnce;
  private readonly breaker: Breaker;

  constructor(private readonly services: CallServices) {
    this.jobs = new JobRunner(services);
    this.watcher = new JobWatcher(services);
    this.once = new RunOnce(services, this.watcher);
    this.breaker = new Breaker(services);
  }

  /** Never rejects. It answers once the call, however it ended, is in history. */
  async call(request: CallRequest, args: unknown): Promise<Outcome> {
    const call = newCall(this.services, request, args);
    const outcome = this.services.tracer
      ? traceCall(call, () => this.callAndRecord(call))
      : this.callAndRecord(call);
    this.underWay.add(outcome);
    try {
      return await outcome;
    } finally {
      this.underWay.delete(outcome);
    }
  }

  /** Resolves when no call is under way, counting those whose clients have left. */
  async idle(): Promise<void> {
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay);
  }

  private async callAndRecord(call: Call): Promise<Outcome> {
    const { services } = this;
    let isKept = true;
    const outcome = await this.passThroughStages(call).catch(async (error) => {
      isKept = !isPutOff(call, error) && !wouldPileUp(services, call, error);
      if (isKept && !call.credential) await protectArguments(services, call, error);
      const failure = this.breaker.noteFailure(call, explain(services, call, error));
      return { error: failure, awaits: call.awaits };
    });
    if ("result" in outcome && !call.isReplay) this.breaker.noteSuccess(call);
    if (!isKept || call.node?.workflowOnly) return outcome;
    call.step?.afterCall(call);
    if (!call.isJob) await record(services, call, outcome);
    return outcome;
  }

  private async passThroughStages(call: Call): Promise<Success> {
    const { services } = this;
    if (needsOwnCatalog(call)) call.catalog = await services.catalogs.of(call.caller);
    const node = find(call);
    call.node = node;
    const parsed = parse(call, node);
    const { input } = parsed;
    if (node.workflowOnly) return runAndCheck(services, call, node, input);

    const why = authorize(services, call, node, input);
    await limitRate(services, call);
    if (node.collectsJobs) return this.watcher.collect(call, node.provider, String(input.job));

    const perform = (): Promise<Success> => this.perform(call, node, parsed);
    if (!why && !call.idempotencyKey) return await perform();
    return holdBack(services, this.once, { call, node, why, ...parsed }, perform);
  }

  private async perform(call: Call, node: ToolNode, parsed: Parsed): Promise<Success> {
    const { services } = this;
    const { input, references } = parsed;
    const release = await admit(services, this.breaker, call, node, references);
    try {
      await resolve(services, call, node.provider, references);
      await clearToSend(services, call);
      if (!startsJob(node, input)) return await runAndCheck(services, call, node, input);
      await this.jobs.begin(call, node, input, release);
    } finally {
      // A job frees the slot itself.
      if (!call.isJob) release();
    }
    return this.watcher.awaitOwn(call, node.provider);
  }
}

async function runAndCheck(
  services: CallServices,
  call: Call,
  node: ToolNode,
  input: JsonObject,
): Promise<Success> {
  const position = readPosition(node, input);
  return check(call, node, await run(services, call, node, position.input), position);
}
