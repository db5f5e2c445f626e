import type { Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import type { Incoming } from "@/lib/infra/inbound/exchange";
import { type ApiKeys, presentedKey } from "./api-keys";
import { type Caller, personAsCaller } from "./caller";
import { type Grants, grantEnded } from "./grants";
import { narrow } from "./narrow";
import { notAMember, type Transaction } from "./organization-lock";
import type { Resource } from "./resources";
import { ACCESS_TOKEN_PREFIX } from "./tokens";

interface Dependencies {
  database: Database;
  apiKeys: ApiKeys;
  grants: Grants;
}

/** All that must be kept of a caller to ask about it later. None of it is secret. */
export interface StoredCaller extends Pick<Caller, "kind" | "id" | "organizationId"> {
  /** For a workflow's run: who saved the version. The rest names who started it. */
  author?: Pick<Caller, "kind" | "id">;
}

export interface Delegates {
  keyHashes: string[];
  grantIds: string[];
}

/** Keys, grants and people, wherever it does not matter which. */
export class Callers {
  constructor(private readonly deps: Dependencies) {}

  /** Whoever sends this request to an MCP server, with an API key or an access token. */
  async authenticate(request: Pick<Incoming, "header">, resource: Resource): Promise<Caller> {
    const secret = presentedKey(request);
    if (!secret) {
      throw new PatchbayError(
        "unauthorized",
        "Sign in through OAuth, or send an API key as `Authorization: Bearer …` or `X-API-Key`.",
      );
    }
    return secret.startsWith(ACCESS_TOKEN_PREFIX)
      ? await this.deps.grants.authenticate(secret, resource)
      : await this.deps.apiKeys.authenticate(secret);
  }

  /** The caller as it stands now. Rejects with `unauthorized` once its access has ended. */
  async current(stored: StoredCaller): Promise<Caller> {
    const { kind, id, organizationId, author } = stored;
    if (author) {
      const starter = await this.current({ kind, id, organizationId });
      return narrow(starter, await this.current({ ...author, organizationId }));
    }
    if (kind === "key") return this.deps.apiKeys.current(id, organizationId);
    if (kind === "user") return this.currentPerson(id, organizationId);
    const grant = await this.deps.grants.findActive(id);
    if (grant?.caller.organizationId !== organizationId) throw grantEnded();
    return grant.caller;
  }

  /** As `current`, but undefined once its access has ended. */
  find(stored: StoredCaller): Promise<Caller | undefined> {
    return this.current(stored).catch((error) =>
      error instanceof PatchbayError ? undefined : Promise.reject(error),
    );
  }

  /** Whether what it was given at that time went to the holder of a secret that has been replaced. */
  async wasRotatedSince({ kind, id }: Pick<Caller, "kind" | "id">, time: Date): Promise<boolean> {
    const where = { id, rotatedAt: { gt: time } };
    return kind === "key" && (await this.deps.database.apiKey.count({ where })) > 0;
  }

  /** Call once a change to these, or to their person's membership, is committed. */
  async forget({ keyHashes, grantIds }: Delegates): Promise<void> {
    await Promise.all([this.deps.apiKeys.forget(keyHashes), this.deps.grants.forget(grantIds)]);
  }

  private async currentPerson(userId: string, organizationId: string): Promise<Caller> {
    const row = await this.deps.database.membership.findFirst({
      where: { organizationId, userId },
      include: { user: { select: { email: true } } },
    });
    if (!row) throw notAMember();
    return personAsCaller({ ...row, email: row.user.email });
  }
}

export function storeCaller({ kind, id, organizationId, parties }: Caller): StoredCaller {
  const author = parties && { kind: parties[1].kind, id: parties[1].id };
  return { kind, id, organizationId, author };
}

/** The keys and grants that act for these members. Read it while they still exist. */
export async function delegatesOf(
  transaction: Transaction,
  where: { organizationId?: string; userId?: string },
): Promise<Delegates> {
  const keys = await transaction.apiKey.findMany({ where, select: { hash: true } });
  const grants = await transaction.grant.findMany({ where, select: { id: true } });
  return { keyHashes: keys.map(({ hash }) => hash), grantIds: grants.map(({ id }) => id) };
}
