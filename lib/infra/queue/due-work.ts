import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "@/lib/infra/log";
import type { Entry, Queue, Queues } from "./queue";

/** A process that stops renewing its lease on a row for this long has died. */
const ROW_LEASE_MS = 15_000;
export const SWEEP_MS = 5000;
/** How many entries of one queue a process works on. They mostly wait for a vendor. */
const AT_ONCE = 256;

/** A row's due time is also its lease: whoever claims it puts that time off, again and again. */
export function leaseEnd(): Date {
  return new Date(Date.now() + ROW_LEASE_MS);
}

/**
 * One process's part in working on rows that fall due, such as jobs and runs. The database says
 * what is due and who holds it. The queue only makes it prompt, and picks a process.
 */
export class DueWork {
  private readonly queue: Queue;
  private readonly log: Log;
  private readonly underWay = new Map<string, Promise<void>>();
  /** Rows that were asked for while they were under way here. */
  private readonly askedAgain = new Set<string>();
  private stopTaking: (() => Promise<void>) | undefined;
  private nextSweep: NodeJS.Timeout | undefined;
  private isClosed = false;

  /** `subject` names the queue and a row in the log, as in "job". `look` claims a row if it can. */
  constructor(
    { queues, log }: { queues: Queues; log: Log },
    private readonly subject: string,
    private readonly look: (id: string) => Promise<void>,
  ) {
    this.queue = queues.named(subject);
    this.log = log;
  }

  /** Until this is called, the process only hands work on. */
  takeWork(): void {
    this.stopTaking ??= this.queue.work((entry) => this.handle(entry), AT_ONCE);
  }

  /** Give the time that the row holds, so that the sweeps of all processes make one entry. */
  enqueue(id: string, dueAt = Date.now()): void {
    this.queue.add({ id, dueAt });
  }

  /** For a row that this very process has room for. If it cannot take it, the queue gets it. */
  takeHere(id: string, dueAt: number): void {
    if (this.stopTaking && !this.isClosed && this.underWay.size < AT_ONCE) void this.take(id);
    else this.enqueue(id, dueAt);
  }

  mayTake(id: string): boolean {
    return !this.isClosed && !this.underWay.has(id);
  }

  /** Never rejects. If the work fails, the row's lease runs out and it is taken up again. */
  occupy(id: string, work: () => Promise<void>): Promise<void> {
    const done = work()
      .catch((err) => this.log.error({ err, id }, `Work on a ${this.subject} was not saved`))
      .finally(() => {
        this.underWay.delete(id);
        if (this.askedAgain.delete(id)) this.enqueue(id);
      });
    this.underWay.set(id, done);
    return done;
  }

  async withLease<Result>(
    renew: () => Promise<unknown>,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const heartbeat = setInterval(() => renew().catch(() => {}), ROW_LEASE_MS / 3);
    return work().finally(() => clearInterval(heartbeat));
  }

  /** Sweeps now, and every few seconds until it is closed. A sweep enqueues what is due. */
  async keepSweeping(sweep: () => Promise<void>): Promise<void> {
    if (this.isClosed) return;
    clearTimeout(this.nextSweep);
    this.nextSweep = setTimeout(() => this.keepSweeping(sweep), SWEEP_MS).unref();
    await sweep().catch((err) => this.log.error({ err }, `Due ${this.subject}s could not be read`));
  }

  /** Takes nothing further, and resolves once what is under way has ended. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.nextSweep);
    await Promise.all([this.stopTaking?.(), ...this.underWay.values()]);
  }

  private async handle({ id, dueAt }: Entry): Promise<void> {
    // A timer can fire a moment early, and another machine's clock can be ahead.
    const earlyMs = dueAt - Date.now();
    if (earlyMs > 0) await sleep(Math.min(earlyMs + 5, SWEEP_MS));
    await this.take(id);
  }

  private async take(id: string): Promise<void> {
    if (this.mayTake(id)) await this.occupy(id, () => this.look(id));
    else if (!this.isClosed) this.askedAgain.add(id);
  }
}
