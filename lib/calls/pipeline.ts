import { Scrubber } from "@/lib/credentials/scrubber";
import { newId } from "@/lib/infra/ids";
import { admit } from "./admit";
import { authorize } from "./authorize";
import type { Call, CallRequest, CallServices, Outcome, Success } from "./call";
import { check } from "./check";
import { explain } from "./explain";
import { find } from "./find";
import { readPosition } from "./fit-page";
import { parse } from "./parse";
import { protectArguments } from "./protect-arguments";
import { record } from "./record";
import { resolve } from "./resolve";
import { run } from "./run";

const NO_SECRETS = new Scrubber([]);

/** The one way to run a node. Every interface is an adapter over it. */
export class Pipeline {
  private readonly underWay = new Set<Promise<Outcome>>();

  constructor(private readonly services: CallServices) {}

  /** Never rejects. It answers once the call, however it ended, is in history. */
  async call(request: CallRequest, args: unknown): Promise<Outcome> {
    const outcome = callAndRecord(this.services, request, args);
    this.underWay.add(outcome);
    try {
      return await outcome;
    } finally {
      this.underWay.delete(outcome);
    }
  }

  /**
   * Items in, an outcome per item out. They run in order, each as a call of its own, so one bad
   * item neither discards nor repeats the others.
   */
  async batch(request: CallRequest, items: unknown[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const item of items) outcomes.push(await this.call(request, item));
    return outcomes;
  }

  /** Resolves when no call is under way, counting those whose clients have left. */
  async idle(): Promise<void> {
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay);
  }
}

async function callAndRecord(
  services: CallServices,
  request: CallRequest,
  args: unknown,
): Promise<Outcome> {
  const startedAt = performance.now();
  // Spelled out: V8 makes a slow object of a spread that further properties follow.
  const call: Call = {
    caller: request.caller,
    source: request.source,
    tool: request.tool,
    providerId: request.providerId,
    signal: request.signal,
    finishWrites: request.finishWrites,
    id: newId(),
    startedAt,
    deadline: startedAt + services.config.callTimeoutMs,
    arguments: args,
    scrubber: NO_SECRETS,
    reachedNode: false,
  };
  const outcome = await passThroughStages(services, call).catch(async (error) => {
    if (!call.credential) await protectArguments(services, call, error);
    return { error: explain(services, call, error) };
  });
  await record(services, call, outcome);
  return outcome;
}

async function passThroughStages(services: CallServices, call: Call): Promise<Success> {
  const node = find(services, call);
  call.node = node;
  const { input, references } = parse(call, node);
  authorize(call, node);
  const release = await admit(services, call);
  try {
    await resolve(services, call, node.provider, references);
    const position = readPosition(node, input);
    const output = await run(services, call, node, position.input);
    return check(call, node, output, position);
  } finally {
    release();
  }
}
