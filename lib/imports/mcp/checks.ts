import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import { can } from "@/lib/access/permissions";
import { storableText } from "@/lib/calls/mask-arguments";
import type { Pipeline } from "@/lib/calls/pipeline";
import { callOf } from "@/lib/calls/run";
import type { Catalogs } from "@/lib/catalog/catalogs";
import { type Credentials, suitedTo } from "@/lib/credentials/credentials";
import { referenceTo } from "@/lib/credentials/reference";
import { isSame } from "@/lib/imports/compare";
import type { Stored } from "@/lib/imports/import-store";
import { bindingPrefix } from "@/lib/imports/imported-nodes";
import type { Imports } from "@/lib/imports/imports";
import type { Database, UpstreamCheck } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { Log } from "@/lib/infra/log";
import type { Provider } from "@/lib/nodes/provider";
import type { Sessions } from "./sessions";

const CHECK_INTERVAL_MS = 6 * 3_600_000;
const CHECKS_PER_SWEEP = 100;
const CHECKS_AT_ONCE = 5;

export interface CheckDependencies {
  database: Database;
  callers: Callers;
  catalogs: Catalogs;
  credentials: Credentials;
  imports: Imports;
  pipeline: Pipeline;
  upstreamSessions: Sessions;
  log: Log;
}

export interface Listed {
  tools: JsonObject[];
  credentialId: string | null;
}

/** Asks servers for their tools. Whatever differs from the pinned ones waits for an admin. */
export class Checks {
  private readonly closing = new AbortController();

  constructor(private readonly deps: CheckDependencies) {}

  /** Later checks use the same credential, since another account may be shown other tools. */
  async check(caller: Caller, stored: Stored, reference?: string): Promise<void> {
    const { database, catalogs, credentials } = this.deps;
    const { row, kept } = stored;
    const type = (await catalogs.of(caller)).credentialTypes.find(({ boundTo }) =>
      boundTo?.startsWith(bindingPrefix(row)),
    );
    const { id, name, description } = kept;
    const provider: Provider = { id, name, description, credentials: type ? [type] : [] };
    const earlier = await database.upstreamCheck.findUnique({ where: { importId: row.id } });
    const usual = suitedTo(provider, await credentials.usableBy(caller)).find(
      (credential) => credential.id === earlier?.credentialId,
    );
    const chosen = reference ?? (usual && referenceTo(usual.id));
    try {
      const listed = await this.list(caller, provider, kept.baseUrl, chosen);
      await this.offer(caller, stored, listed);
    } catch (error) {
      if (error instanceof PatchbayError) await this.noteProblem(row.id, error.message);
      throw error;
    }
  }

  /** A call like any other, so its credential is refreshed and scrubbed, and history has it. */
  async list(caller: Caller, provider: Provider, url: string, reference?: string): Promise<Listed> {
    const { pipeline, upstreamSessions } = this.deps;
    const [{ listingNode }, { listTools }] = [
      await import("./nodes"),
      await import("./read-tools"),
    ];
    let listed: Listed = { tools: [], credentialId: null };
    // The tools' text is not in its output, since agents can read history.
    const tool = listingNode(provider, "check_tools", async (context) => {
      const tools = await upstreamSessions.use(context, url, (one) => listTools(context, one));
      listed = { tools, credentialId: callOf(context).account?.id ?? null };
      return { tools: tools.length };
    });
    // Managing a server includes listing its tools, whichever of them the caller may run.
    const lister = {
      ...caller,
      scopes: ["mcp:invoke" as const],
      providers: [provider.id],
      policies: [],
    };
    const type = provider.credentials[0]?.id;
    const outcome = await pipeline.call(
      { caller: lister, source: "check", tool, signal: this.closing.signal },
      type && reference ? { credentials: { [type]: reference } } : {},
    );
    if ("error" in outcome) throw outcome.error;
    return listed;
  }

  async offer(caller: Caller, { row, kept }: Stored, listed: Listed): Promise<void> {
    const { database, imports } = this.deps;
    const { organizationId, providerId } = row;
    const { readTools } = await import("./read-tools");
    const reading = { ...kept, ...(await readTools(providerId, listed.tools, kept.tools)) };
    const now = (await imports.store.get(organizationId, providerId)).kept;
    // It was moved while its old address was answering.
    if (!isSame([now.baseUrl, now.signIns], [kept.baseUrl, kept.signIns])) return;
    await imports.previews.offer(organizationId, { kind: "mcp", reading });
    const check = {
      userId: caller.userId,
      credentialId: listed.credentialId,
      checkedAt: new Date(),
      dueAt: nextCheck(),
      problem: null,
    };
    await database.upstreamCheck.upsert({
      where: { importId: row.id },
      create: { importId: row.id, ...check },
      update: check,
    });
  }

  /** Checks the servers that are due. Of several processes, one takes each. */
  async sweep(): Promise<void> {
    const due = await this.deps.database.upstreamCheck.findMany({
      where: { dueAt: { lte: new Date() } },
      orderBy: { dueAt: "asc" },
      take: CHECKS_PER_SWEEP,
    });
    const takeTurns = async (): Promise<void> => {
      for (let next = due.shift(); next && !this.closing.signal.aborted; next = due.shift()) {
        await this.checkDue(next).catch((error) => {
          if (!(error instanceof PatchbayError))
            this.deps.log.error({ err: error }, "A check failed");
        });
      }
    };
    await Promise.all(Array.from({ length: CHECKS_AT_ONCE }, takeTurns));
  }

  /** A shutdown does not wait for a check. */
  close(): void {
    this.closing.abort();
  }

  private async checkDue({ importId, userId, credentialId, dueAt }: UpstreamCheck): Promise<void> {
    const { database, callers, imports } = this.deps;
    const claim = { where: { importId, dueAt }, data: { dueAt: nextCheck() } };
    if ((await database.upstreamCheck.updateMany(claim)).count === 0) return;
    const select = { organizationId: true, providerId: true } as const;
    const row = await database.import.findUnique({ where: { id: importId }, select });
    if (!row) return;

    const { organizationId, providerId } = row;
    const admin = await callers
      .current({ kind: "user", id: userId, organizationId })
      .catch((error) => {
        if (!(error instanceof PatchbayError)) throw error;
      });
    if (!admin || !can(admin, "import providers")) {
      const problem = "Whoever last checked it is no longer an admin. Check it once yourself.";
      return this.noteProblem(importId, problem);
    }
    const stored = await imports.store.get(organizationId, providerId);
    await this.check(admin, stored, credentialId ? referenceTo(credentialId) : undefined);
  }

  private async noteProblem(importId: string, message: string): Promise<void> {
    if (this.closing.signal.aborted) return;
    const data = { checkedAt: new Date(), problem: storableText(message) };
    await this.deps.database.upstreamCheck.updateMany({ where: { importId }, data });
  }
}

function nextCheck(): Date {
  return new Date(Date.now() + CHECK_INTERVAL_MS);
}
