import { type ErrorCode, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { CallContext } from "./call-context";

/** What a job's `poll` answers while the vendor is still at work. */
export class Pending {
  state: unknown;

  constructor(
    /** The vendor's word for it, or a few of ours, such as "40% done". */
    readonly status?: string,
    /** It goes on only once a person acts, so the call answers at once with the status. */
    readonly needsPerson = false,
  ) {}

  /** Later steps get this in place of what `start` returned. */
  withState(state: unknown): this {
    this.state = state;
    return this;
  }
}

/** What a job's `poll` throws once the vendor has given up. It ends the job. */
export class JobFailed extends PatchbayError {
  constructor(message: string, code: ErrorCode = "upstream_error") {
    super(code, message);
  }
}

/** The rest of a long job, whose node's `run` starts it. Its types are erased. */
export interface JobSteps {
  /** Polls begin quickly, and slow down to this. */
  pollSeconds: number;
  timeoutMinutes: number;
  /** The last step writes, so it is never repeated. */
  finishWrites: boolean;
  poll(input: JsonObject, context: CallContext, state: unknown): Promise<unknown>;
  finish(input: JsonObject, context: CallContext, state: unknown, ready: unknown): Promise<unknown>;
}

type LastStep<Call, Result> = (call: Call) => Promise<Result>;

/** Each step gets the input, and a new `api`. Minutes and a restart may lie between two steps. */
export type JobDefinition<Call, State, Ready, Result> = {
  /** The longest wait between two polls. By default, 10. */
  pollSeconds?: number;
  /** When to give up. By default, after 60. */
  timeoutMinutes?: number;
  /** Runs at most once. What it returns is stored as JSON, so it holds ids and no secret. */
  start(call: Call): Promise<State>;
  /**
   * Only reads. It throws `JobFailed` if the vendor gave up. After any other failure of the
   * vendor's, it is tried again.
   */
  poll(call: Call & { state: State }): Promise<Pending | Ready>;
} & (
  | {
      /** Fetches the result, and changes nothing at the vendor. It may be repeated. */
      finish: LastStep<Call & { state: State; ready: Exclude<Ready, Pending> }, Result>;
      publish?: never;
    }
  | {
      /** In place of `finish`, for a last step that writes. It runs at most once. */
      publish: LastStep<Call & { state: State; ready: Exclude<Ready, Pending> }, Result>;
      finish?: never;
    }
);
