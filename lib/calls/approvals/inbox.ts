import Type, { type Static } from "typebox";
import { type Caller, involvedIn } from "@/lib/access/caller";
import { changeOrganization } from "@/lib/access/organization-lock";
import { can } from "@/lib/access/permissions";
import { decide, findBreach, permissionFor } from "@/lib/access/tool-policy";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { CallServices } from "@/lib/calls/call";
import type { Approval, Database } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { choice, identifier } from "@/lib/nodes/fields";
import type { ToolNode } from "@/lib/nodes/provider";
import { DECIDED, DECIDED_IN_RUN, pendingNow } from "./approval-store";
import { type ApprovalView, type OpenApproval, statusOf, viewApproval } from "./approval-view";

const HOUR_MS = 3_600_000;
const COUNTED_AT_ONCE = 200;

export const decisionSchema = Type.Object({
  decision: choice(["approve", "deny"], { title: "Decision" }),
  reason: Type.Optional(
    identifier({
      title: "Reason",
      description: "One line, which the caller is told with a denial.",
      pattern: "^[^\\u0000-\\u001f]+$",
      maxLength: 500,
    }),
  ),
});

type Decision = Static<typeof decisionSchema>;

type Dependencies = Pick<
  CallServices,
  "approvals" | "catalogs" | "config" | "credentials" | "pubsub"
> & {
  database: Database;
  audit: AuditLog;
};

/** Approvals, as those who decide see them. Nobody sees a call that they could not run. */
export class Inbox {
  constructor(private readonly deps: Dependencies) {}

  async list(reader: Caller, page: PageRequest): Promise<Listing<ApprovalView>> {
    const { database, config } = this.deps;
    const where = { ...(await this.visibleTo(reader)), ...pendingNow() };
    const rows = await database.approval.findMany(pageQuery(where, page));
    const { items, nextCursor } = toListing(rows, page, (row) => row);
    const runnable = await this.openRunnable(reader, items);
    return { items: runnable.map((open) => viewApproval(config.url, open)), nextCursor };
  }

  /** It opens no row, unless the reader has rules on arguments. */
  async count(reader: Caller): Promise<number> {
    if (reader.policies.some(({ document }) => document.arguments)) return this.countListed(reader);
    const { database, catalogs } = this.deps;
    const catalog = await catalogs.of(reader);
    const where = { ...(await this.visibleTo(reader)), ...pendingNow() };
    const groups = await database.approval.groupBy({ by: ["tool"], where, _count: true });
    return groups.reduce((sum, { tool, _count }) => {
      const node = catalog.node(tool);
      return node && couldRun(reader, node) ? sum + _count : sum;
    }, 0);
  }

  async get(reader: Caller, id: string): Promise<ApprovalView> {
    const [open] = await this.find(reader, [id]);
    if (!open) throw notFound();
    return viewApproval(this.deps.config.url, open);
  }

  async decideOne(caller: Caller, id: string, decision: Decision): Promise<ApprovalView> {
    const problem = (await this.decideMany(caller, [id], decision)).get(id);
    if (problem) throw problem;
    return this.get(caller, id);
  }

  /** Answers with those that were not decided, and why. */
  async decideMany(
    caller: Caller,
    ids: string[],
    { decision, reason }: Decision,
  ): Promise<Map<string, PatchbayError>> {
    const { database, audit, pubsub } = this.deps;
    const status = decision === "approve" ? "approved" : "denied";
    const found = await this.find(caller, ids);
    const problems = new Map(ids.map((id) => [id, notFound()]));
    const needs = { caller, permission: "decide approvals" } as const;

    await changeOrganization(database, needs, async (transaction, actor) => {
      for (const open of found) {
        const { row, details } = open;
        const { id, tool } = row;
        const conflict = conflictOfInterest(actor, open, decision);
        if (conflict) {
          problems.set(id, new PatchbayError("forbidden", conflict));
          continue;
        }
        // A run may be paused, or its worker down, for longer than an agent would wait.
        const expiresAt = new Date(Date.now() + (row.runId ? 24 : 1) * HOUR_MS);
        const { count } = await transaction.approval.updateMany({
          where: { id, ...pendingNow() },
          data: { status, reason, decidedBy: actor.name, expiresAt },
        });
        if (count === 0) {
          problems.set(id, tooLate(row));
          continue;
        }
        problems.delete(id);
        await audit.record(transaction, actor, {
          action: `approval.${status}`,
          target: { id, name: tool },
          detail: `Asked by ${details.caller.name}.`,
        });
      }
    });
    const decided = found.map(({ row }) => row).filter(({ id }) => !problems.has(id));
    for (const { id } of decided) await pubsub.publish(DECIDED, id);
    for (const runId of new Set(decided.flatMap(({ runId }) => runId ?? []))) {
      await pubsub.publish(DECIDED_IN_RUN, runId);
    }
    return problems;
  }

  private async countListed(reader: Caller): Promise<number> {
    let count = 0;
    let cursor: string | undefined;
    do {
      const page = await this.list(reader, { limit: COUNTED_AT_ONCE, cursor });
      count += page.items.length;
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    return count;
  }

  private async find(reader: Caller, ids: string[]): Promise<OpenApproval[]> {
    const where = { ...(await this.visibleTo(reader)), id: { in: ids } };
    return this.openRunnable(reader, await this.deps.database.approval.findMany({ where }));
  }

  private async visibleTo(reader: Caller): Promise<{ organizationId: string; AND: object[] }> {
    const usable = await this.deps.credentials.usableBy(reader);
    const unexpired = { revokedAt: null, expiresAt: { gt: new Date() } };
    const unending = { revokedAt: null, expiresAt: null };
    return {
      organizationId: reader.organizationId,
      AND: [
        { OR: [{ credentialId: null }, { credentialId: { in: usable.map(({ id }) => id) } }] },
        { OR: [{ privateToId: null }, { privateToId: reader.userId }] },
        // Only its caller could repeat the call, so it goes when their access does.
        { OR: [{ apiKeyId: null }, { apiKey: { OR: [unexpired, unending] } }] },
        { OR: [{ grantId: null }, { grant: unexpired }] },
      ],
    };
  }

  private async openRunnable(reader: Caller, rows: Approval[]): Promise<OpenApproval[]> {
    const { approvals, catalogs, credentials } = this.deps;
    const catalog = await catalogs.of(reader);
    const accounts = await credentials.usableBy(reader);
    return rows.flatMap((row) => {
      const node = catalog.node(row.tool);
      if (!node || !couldRun(reader, node)) return [];
      const details = approvals.open(row);
      if (findBreach(reader, node, details.arguments)) return [];
      return { row, details, node, account: accounts.find(({ id }) => id === row.credentialId) };
    });
  }
}

/** The admin scope stands in for the one that calling the tool would take, and `ask` for `full`. */
function couldRun(reader: Caller, node: ToolNode): boolean {
  const access = reader.access === "ask" ? "full" : reader.access;
  const decider: Caller = { ...reader, kind: "user", access };
  return can(decider, permissionFor(node)) && decide(decider, node) !== "deny";
}

function notFound(): PatchbayError {
  return new PatchbayError(
    "not_found",
    "This organization has no approval with that id, among the calls that you could run.",
  );
}

function conflictOfInterest(
  decider: Caller,
  { details, node }: OpenApproval,
  decision: Decision["decision"],
): string | undefined {
  if (decider.kind === "user") return;
  if (involvedIn(decider).some((own) => details.involved.includes(own))) {
    return "A key cannot decide for itself, the keys that it made or the runs that they started.";
  }
  // Otherwise two agents that must both ask could approve each other's calls.
  const runsTools = can(decider, "run published workflows");
  const mustAskToo = runsTools && (decider.access !== "full" || decide(decider, node) === "ask");
  if (decision === "approve" && details.isByApprover && mustAskToo) {
    return (
      "A key that must ask too cannot approve for an admin key, or for a key that one made. " +
      "Decide in the console, or with a key that has only the admin scope."
    );
  }
}

function tooLate(row: Approval): PatchbayError {
  const hasExpired = row.status === "pending" && statusOf(row) === "expired";
  return invalidArguments(
    hasExpired
      ? "This approval has expired. Repeating the call asks again."
      : `This approval has already been decided${row.decidedBy ? ` by ${row.decidedBy}` : ""}.`,
  );
}
