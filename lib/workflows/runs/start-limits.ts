import { budgetOf, type Caller } from "@/lib/access/caller";
import type { Config } from "@/lib/infra/config";
import type { Coordination } from "@/lib/infra/coordination/coordination";
import type { RateLimiter } from "@/lib/infra/coordination/rate-limiter";
import type { Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { Allowance, sizeOfRun } from "@/lib/workflows/allowance";
import { MAX_OPEN_RUNS, MAX_QUEUED_RUNS } from "@/lib/workflows/limits";
import { ENTRY_BYTES } from "./entries";
import type { NewRun } from "./run-store";

type Start = Pick<NewRun, "starter" | "unattended">;

export interface StartLimitsDependencies {
  config: Config;
  database: Database;
  coordination: Coordination;
}

/** Keeps an agent that loops from filling the queue or the disk with runs. */
export class StartLimits {
  private readonly starts: RateLimiter;

  constructor(private readonly deps: StartLimitsDependencies) {
    this.starts = deps.coordination.rateLimiter("run starts", deps.config.callsPerMinute, 60_000);
  }

  /** Before the workflow is checked, which is the costly part of a start. */
  async limitRate(start: Start): Promise<void> {
    const wait = isByAgent(start) ? await this.starts.consume(budgetOf(start.starter)) : 0;
    if (wait === 0) return;
    const limit = `The limit of ${this.deps.config.callsPerMinute} runs a minute is used up.`;
    throw new PatchbayError("rate_limited", `${limit} Try again in ${wait} s.`, wait);
  }

  /** For a run that is about to be stored, so that a refused or repeated one costs no allowance. */
  async takeRoom(run: NewRun): Promise<void> {
    const { database } = this.deps;
    const { starter } = run;
    const { organizationId } = starter;
    const queued = await database.run.count({ where: { organizationId, status: "queued" } });
    if (queued >= MAX_QUEUED_RUNS) {
      const message = `The organization has ${MAX_QUEUED_RUNS} runs queued. Try again in a minute.`;
      throw new PatchbayError("rate_limited", message, 60);
    }
    if (!isByAgent(run)) return;

    const model = starter.kind === "key" ? "apiKey" : "grant";
    const allowance = new Allowance(database, model, budgetOf(starter));
    await this.limitOpenRuns(starter, allowance.holder);
    await allowance.spend(await this.sizeOf(run));
  }

  /** History's retention does not delete a run that waits, and it may wait for a year. */
  private async limitOpenRuns({ organizationId, id }: Caller, holder: string): Promise<void> {
    const where = { organizationId, status: { in: ["queued", "waiting"] }, starterId: id };
    if ((await this.deps.database.run.count({ where })) < MAX_OPEN_RUNS) return;
    const problem = `${holder} has ${MAX_OPEN_RUNS} runs that are queued or waiting.`;
    throw new PatchbayError("rate_limited", `${problem} Let some end, or cancel them.`, 60);
  }

  /** A retry begins with a copy of the journal before it. */
  private async sizeOf({ begin }: NewRun): Promise<number> {
    if ("items" in begin) return sizeOfRun(begin.items);
    const [journal] = await this.deps.database.$queryRaw<{ rows: bigint; bytes: bigint }[]>`
      SELECT count(*) AS "rows", sum(length("sealed")) AS "bytes"
      FROM "RunEntry" WHERE "runId" = ${begin.retryOf.id}`;
    return sizeOfRun([]) + ENTRY_BYTES * Number(journal?.rows) + Number(journal?.bytes);
  }
}

/** A trigger has limits of its own, and a person in the console does not loop. */
function isByAgent({ starter, unattended }: Start): boolean {
  return !unattended && starter.kind !== "user";
}
