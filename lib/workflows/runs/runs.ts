import type { Caller } from "@/lib/access/caller";
import type { Vault } from "@/lib/credentials/vault";
import type { Filters } from "@/lib/executions/filters";
import { readTimeRange } from "@/lib/executions/time-range";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import type { Database, RunRow } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { Queues } from "@/lib/infra/queue/queue";
import { Graph } from "@/lib/workflows/graph";
import type { Version, Versions } from "@/lib/workflows/versions";
import { type ItemView, viewItem, withoutTypedSecrets } from "./item-view";
import { type ItemQuery, readItems } from "./read-items";
import type { Patience, RunChanges } from "./run-changes";
import { type RunStatus, type RunView, viewRun, visibleRuns, whyItemsWithheld } from "./run-view";

export const RUN_QUEUE = "run";
/** Carries the id of a run, for the process that holds it. */
export const CANCELLED = "runs cancelled";
const CANCEL_WAIT_MS = 5000;
const OUTPUT_PAGE = 200;

interface Dependencies {
  database: Database;
  vault: Vault;
  pubsub: PubSub;
  queues: Queues;
  changes: RunChanges;
  versions: Versions;
}

type RunQuery = PageRequest &
  Pick<Filters, "caller" | "from" | "to"> & { workflow?: string; status?: RunStatus };

/** Answers for the runs that `RunStarter` makes and `Runner` carries out. */
export class Runs {
  constructor(private readonly deps: Dependencies) {}

  /** No further item starts. It answers once the writes under way have ended, or after 5 s. */
  async cancel(caller: Caller, id: string, signal: AbortSignal): Promise<RunView> {
    const { database, pubsub } = this.deps;
    await this.find(caller, id);
    const where = { id, endedAt: null };
    await database.run.updateMany({
      where,
      data: { isCancelling: true, revision: { increment: 1 } },
    });
    await database.run.updateMany({
      where: { ...where, leaseId: null },
      data: { dueAt: new Date() },
    });
    this.enqueue(id);
    await pubsub.publish(CANCELLED, id);
    return this.follow(caller, id, { waitMs: CANCEL_WAIT_MS, signal });
  }

  /** The run once it has ended, has passed the revision `after`, or patience is over. */
  async follow(reader: Caller, id: string, wait: Patience & { after?: number }): Promise<RunView> {
    const isAwaited = ({ endedAt, revision }: RunRow): boolean =>
      endedAt !== null || revision > (wait.after ?? Infinity);
    const read = () => this.find(reader, id);
    return viewRun(reader, await this.deps.changes.readUntil(id, read, isAwaited, wait));
  }

  async isPrivate(reader: Caller, id: string): Promise<boolean> {
    return (await this.find(reader, id)).privateToId !== null;
  }

  async list(reader: Caller, { workflow, status, ...page }: RunQuery): Promise<Listing<RunView>> {
    const filters = { workflowId: workflow, status, starterId: page.caller?.toLowerCase() };
    const rows = await this.deps.database.run.findMany({
      ...pageQuery({ AND: [visibleRuns(reader), filters], id: readTimeRange(page) }, page),
      include: { workflow: { select: { name: true } } },
    });
    return toListing(rows, page, (row) => viewRun(reader, row));
  }

  async listItems(reader: Caller, id: string, query: ItemQuery): Promise<Listing<ItemView>> {
    const run = await this.find(reader, id);
    if (!new Graph((await this.versionOf(run)).definition).has(query.step)) {
      throw invalidArguments(`This run has no step "${query.step}".`);
    }
    const { items, nextCursor } = await readItems(this.deps, run, query);
    // Read again, since the run may have become private while its items were being read.
    const isWithheld = whyItemsWithheld(reader, await this.find(reader, id)) !== null;
    return { items: items.map(({ key, entry }) => viewItem(key, entry, isWithheld)), nextCursor };
  }

  /** What the last steps have yielded, up to `limit` whole items. Only its starter sees secrets. */
  async output(
    reader: Caller,
    id: string,
    limit: number,
  ): Promise<{ items: JsonObject[]; hasMore: boolean }> {
    const run = await this.find(reader, id);
    let items: JsonObject[] = [];
    for (const step of new Graph((await this.versionOf(run)).definition).lastSteps) {
      for (let cursor: string | null = ""; cursor !== null && items.length <= limit; ) {
        const page = await readItems(this.deps, run, { step, cursor, limit: OUTPUT_PAGE });
        items = items.concat(page.items.flatMap(({ entry }) => entry.outputs ?? []));
        cursor = page.nextCursor;
      }
    }
    await this.findReadable(reader, id);
    const kept = items.slice(0, limit);
    const isOwn = run.starterId === reader.id && (await this.firstStarterOf(run)) === reader.id;
    const shown = isOwn ? kept : withoutTypedSecrets(kept);
    return { items: shown, hasMore: items.length > limit };
  }

  enqueue(id: string): void {
    this.deps.queues.named(RUN_QUEUE).add({ id, dueAt: Date.now() });
  }

  /** Whose items it has. A retry takes over those of the run before it, which may be gone. */
  async firstStarterOf({ retryOfId, starterId }: RunRow): Promise<string | undefined> {
    if (!retryOfId) return starterId;
    const earlier = await this.deps.database.run.findUnique({ where: { id: retryOfId } });
    return earlier ? this.firstStarterOf(earlier) : undefined;
  }

  versionOf({ workflowId, organizationId, version }: RunRow): Promise<Version> {
    return this.deps.versions.read({ id: workflowId, organizationId, version });
  }

  private async find(reader: Caller, id: string): Promise<RunRow & { workflow: { name: string } }> {
    const row = await this.deps.database.run.findFirst({
      where: { ...visibleRuns(reader), id },
      include: { workflow: { select: { name: true } } },
    });
    if (row) return row;
    const message = "There is no run with that id. It may be older than history is kept.";
    throw new PatchbayError("not_found", message);
  }

  async findReadable(reader: Caller, id: string): Promise<RunRow> {
    const run = await this.find(reader, id);
    if (!whyItemsWithheld(reader, run)) return run;
    throw new PatchbayError("forbidden", "You may not read this run's items.");
  }
}
