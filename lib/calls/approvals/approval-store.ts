import type { Caller } from "@/lib/access/caller";
import { lockOrganization } from "@/lib/access/organization-lock";
import type { Vault } from "@/lib/credentials/vault";
import { Changes } from "@/lib/infra/coordination/changes";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import type { Approval, Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";

/** Carries an approval's id. */
export const DECIDED = "approvals-decided";
/** Carries the id of a run, some of whose items were decided. */
export const DECIDED_IN_RUN = "approvals-decided-in-run";

const WAITS_MS = 24 * 3_600_000;
const RETRY_SECONDS = 60;
const MAX_PENDING = { agent: 25, run: 1000 };

/** What a person needs to decide. It is sealed, and the call itself never runs from it. */
export interface Details extends JsonObject {
  caller: Pick<Caller, "kind" | "id" | "name">;
  /** Every key and grant behind the call. */
  involved: string[];
  /** The caller is an `admin` key, or was made by one. */
  isByApprover: boolean;
  why: string;
  arguments: JsonObject;
  files: { reference: string; name: string; mediaType: string; size: number }[];
}

type NewApproval = Pick<
  Approval,
  | "organizationId"
  | "tool"
  | "budgetId"
  | "runId"
  | "apiKeyId"
  | "grantId"
  | "credentialId"
  | "privateToId"
> & { digest: string; details: Details };

interface Run {
  id: string;
  organizationId: string;
}

interface Dependencies {
  database: Database;
  vault: Vault;
  pubsub: PubSub;
}

/** Approvals in the database, as the calls that wait for them see them. */
export class ApprovalStore {
  private readonly decisions: Changes;
  private readonly listeners: ((organizationId: string) => void)[] = [];

  constructor(private readonly deps: Dependencies) {
    this.decisions = new Changes(deps.pubsub, DECIDED);
  }

  /** Hears only of the approvals that this process was asked for. */
  onRequest(listener: (organizationId: string) => void): void {
    this.listeners.push(listener);
  }

  find(digest: string): Promise<Approval | null> {
    return this.deps.database.approval.findUnique({ where: { digest } });
  }

  /** Calls that ask at the same moment get one row. */
  async request({ details, ...fields }: NewApproval): Promise<Approval> {
    const { database, vault } = this.deps;
    const { organizationId, digest, budgetId, runId } = fields;
    const id = newId();
    const sealed = vault.seal({ id, organizationId, type: "approval" }, details);

    const row = await database.$transaction(async (transaction) => {
      await lockOrganization(transaction, organizationId);
      const known = await transaction.approval.findUnique({ where: { digest } });
      if (known) return known;

      const limit = runId ? MAX_PENDING.run : MAX_PENDING.agent;
      const where = { organizationId, budgetId, ...pendingNow() };
      if ((await transaction.approval.count({ where })) >= limit) {
        throw new PatchbayError(
          "rate_limited",
          `${limit} calls of yours already wait for approval. Ask a person to decide those first.`,
          RETRY_SECONDS,
        );
      }
      const expiresAt = new Date(Date.now() + WAITS_MS);
      const data = { ...fields, ...sealed, id, status: "pending", expiresAt };
      return transaction.approval.create({ data });
    });
    if (row.id === id) for (const listener of this.listeners) listener(organizationId);
    return row;
  }

  open(row: Approval): Details {
    return this.deps.vault.open({ ...row, type: "approval" }) as Details;
  }

  /** Answers true once for an approval, unless it is given back. */
  async use(id: string): Promise<boolean> {
    const where = { id, status: "approved", expiresAt: { gt: new Date() } };
    const { count } = await this.deps.database.approval.updateMany({
      where,
      data: { status: "used" },
    });
    return count > 0;
  }

  async giveBack(id: string): Promise<void> {
    const where = { id, status: "used" };
    await this.deps.database.approval.updateMany({ where, data: { status: "approved" } });
  }

  /** From now on, the same call asks again. */
  async retire(id: string): Promise<void> {
    await this.deps.database.approval.updateMany({ where: { id }, data: { digest: null } });
  }

  async decidedIn({ id: runId, organizationId }: Run): Promise<Set<string>> {
    const where = { organizationId, runId, status: { not: "pending" } };
    const rows = await this.deps.database.approval.findMany({ where, select: { id: true } });
    return new Set(rows.map(({ id }) => id));
  }

  /** For a run that has ended. */
  async withdraw({ id: runId, organizationId }: Run): Promise<void> {
    const where = { organizationId, runId, status: { in: ["pending", "approved"] } };
    await this.deps.database.approval.updateMany({ where, data: { expiresAt: new Date() } });
  }

  /** Answers whether it was decided in time. */
  async waitForDecision(id: string, signal: AbortSignal, maxMs: number): Promise<boolean> {
    const isDecided = async (): Promise<boolean> =>
      (await this.deps.database.approval.count({ where: { id, status: "pending" } })) === 0;
    const change = this.decisions.next(id, signal, maxMs);
    try {
      if (await isDecided()) return true;
      await change.happened;
      return !signal.aborted && (await isDecided());
    } finally {
      change.forget();
    }
  }
}

export function pendingNow(): { status: string; expiresAt: { gt: Date } } {
  return { status: "pending", expiresAt: { gt: new Date() } };
}

export function approvalUrl(publicUrl: string, id: string): string {
  return `${publicUrl}/approvals/${id}`;
}
