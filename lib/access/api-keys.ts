import type { AuditLog } from "@/lib/audit/audit-log";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import { createSharedCache, type SharedCache } from "@/lib/infra/coordination/shared-cache";
import type { ApiKey, Database } from "@/lib/infra/database/database";
import { trackLastUse } from "@/lib/infra/database/last-use";
import { type NamedPageRequest, namedPageQuery } from "@/lib/infra/database/name-filter";
import { type Listing, toListing } from "@/lib/infra/database/paging";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { Incoming } from "@/lib/infra/inbound/exchange";
import type { Log } from "@/lib/infra/log";
import type { Caller } from "./caller";
import { type NewKey, readKeySettings } from "./key-settings";
import {
  type ApiKeySummary,
  type IssuedKey,
  keyAsCaller,
  statusOf,
  summarize,
  WITH_LIMITS,
  WITH_OWNER_AND_PARENT,
} from "./key-summary";
import { changeOrganization, type Transaction } from "./organization-lock";
import { can } from "./permissions";
import { ACCESS_TOKEN_PREFIX, digestOf, randomToken } from "./tokens";

const IS_KEY = /^pb_[0-9a-f]{48}$/;
/** API keys, and OAuth access and refresh tokens. */
export const KEYS_IN_TEXT = /pb[ar]?_[0-9a-f]{48}/g;

interface Dependencies {
  database: Database;
  catalogs: Catalogs;
  audit: AuditLog;
  pubsub: PubSub;
  log: Log;
}

type KnownKey = Pick<ApiKey, "expiresAt" | "revokedAt"> & { caller: Caller };

/** The key that a request presents, from either header. */
export function presentedKey(request: Pick<Incoming, "header">): string | undefined {
  const bearer = /^bearer\s+(.+)/i.exec(request.header("authorization") ?? "")?.[1];
  return (request.header("x-api-key") || bearer)?.trim();
}

export class ApiKeys {
  private readonly byHash: SharedCache<KnownKey | undefined>;
  private readonly markUsed: (id: string) => void;

  constructor(private readonly deps: Dependencies) {
    const { database, pubsub, log } = deps;
    this.byHash = createSharedCache(pubsub, "api-keys", (hash) => this.load({ hash }));
    this.markUsed = trackLastUse(
      (id, lastUsedAt) => database.apiKey.updateMany({ where: { id }, data: { lastUsedAt } }),
      log,
    );
  }

  async create(maker: Caller, input: NewKey): Promise<IssuedKey> {
    const { catalogs, audit } = this.deps;
    const catalog = await catalogs.of(maker);
    const { organizationId, userId } = maker;
    return this.change(maker, async (transaction) => {
      // Read afresh: a key that was revoked a moment ago must leave no offspring behind.
      const parent = maker.kind === "key" ? await find(transaction, maker, maker.id) : undefined;
      if (parent) requireActive(parent);
      const expiresAt = parent?.expiresAt ?? null;
      const settings = readKeySettings(input, { ...maker, expiresAt }, catalog);

      const { key, stored } = newSecret();
      const target = await transaction.apiKey.create({
        data: { ...settings, ...stored, id: newId(), organizationId, userId, parentId: parent?.id },
        include: WITH_OWNER_AND_PARENT,
      });
      const detail = `${settings.access} access; ${settings.scopes.join(", ")}`;
      await audit.record(transaction, maker, { action: "key.created", target, detail });
      return { ...summarize(target), key };
    });
  }

  async list(
    caller: Caller,
    { endsWith, ...page }: NamedPageRequest & { endsWith?: string },
  ): Promise<Listing<ApiKeySummary>> {
    const where = { ...visibleTo(caller), ...(endsWith && activeOffspringOf(endsWith)) };
    const { apiKey } = this.deps.database;
    const query = await namedPageQuery(where, page, (names) => apiKey.findMany(names));
    const rows = await apiKey.findMany({ ...query, include: WITH_OWNER_AND_PARENT });
    return toListing(rows, page, summarize);
  }

  async rotate(caller: Caller, id: string): Promise<IssuedKey> {
    const { audit } = this.deps;
    const { key, stored } = newSecret();
    const [before, after] = await this.change(caller, async (transaction) => {
      const target = await find(transaction, caller, id);
      requireRotatable(caller, target);
      await audit.record(transaction, caller, { action: "key.rotated", target });
      const data = { ...stored, rotatedAt: new Date() };
      const update = { where: { id }, data, include: WITH_OWNER_AND_PARENT };
      return [target, await transaction.apiKey.update(update)] as const;
    });
    await this.forget([before.hash]);
    return { ...summarize(after), key };
  }

  async revoke(caller: Caller, id: string): Promise<void> {
    const { audit } = this.deps;
    const ended = await this.change(caller, async (transaction) => {
      const target = await find(transaction, caller, id);
      if (target.revokedAt) return [target];

      // Offspring cannot hold `admin`, so they have none of their own.
      const where = { ...visibleTo(caller), OR: [{ id }, activeOffspringOf(id)] };
      const rows = await transaction.apiKey.findMany({ where, select: { hash: true } });
      await transaction.apiKey.updateMany({ where, data: { revokedAt: new Date() } });
      const detail = rows.length > 1 ? `with ${rows.length - 1} that it had made` : undefined;
      await audit.record(transaction, caller, { action: "key.revoked", target, detail });
      return rows;
    });
    await this.forget(ended.map((row) => row.hash));
  }

  /** Call once a change to these keys, or to their person's membership, is committed. */
  async forget(hashes: string[]): Promise<void> {
    await Promise.all(hashes.map((digest) => this.byHash.drop(digest)));
  }

  async authenticate(key: string | undefined): Promise<Caller> {
    if (!key) throw unauthorized("Send an API key as `Authorization: Bearer …` or `X-API-Key`.");
    const known = IS_KEY.test(key) ? await this.byHash.get(digestOf(key)) : undefined;
    if (!known) throw unauthorized(whyUnknown(key));
    requireActive(known);
    this.markUsed(known.caller.id);
    return known.caller;
  }

  /** The key as it stands now, for work that outlasts the request that presented it. */
  async current(id: string, organizationId: string): Promise<Caller> {
    const known = await this.load({ id, organizationId });
    if (!known) throw unauthorized("This API key no longer exists. Create a new one.");
    requireActive(known);
    return known.caller;
  }

  private change<Result>(
    caller: Caller,
    apply: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const request = { caller, permission: "manage their own keys" } as const;
    return changeOrganization(this.deps.database, request, apply);
  }

  private async load(
    where: { hash: string } | { id: string; organizationId: string },
  ): Promise<KnownKey | undefined> {
    const row = await this.deps.database.apiKey.findUnique({ where, include: WITH_LIMITS });
    if (!row) return undefined;
    return { expiresAt: row.expiresAt, revokedAt: row.revokedAt, caller: keyAsCaller(row) };
  }
}

function newSecret(): { key: string; stored: Pick<ApiKey, "hash" | "hint"> } {
  const key = `pb_${randomToken()}`;
  return { key, stored: { hash: digestOf(key), hint: key.slice(0, 9) } };
}

function visibleTo(caller: Caller): { organizationId: string; userId?: string } {
  const { organizationId, userId } = caller;
  return can(caller, "manage every key") ? { organizationId } : { organizationId, userId };
}

function activeOffspringOf(parentId: string): {
  parentId: string;
  revokedAt: null;
  OR: { expiresAt: { gt: Date } | null }[];
} {
  return {
    parentId,
    revokedAt: null,
    OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }],
  };
}

async function find(transaction: Transaction, caller: Caller, id: string): Promise<ApiKey> {
  const row = await transaction.apiKey.findFirst({ where: { ...visibleTo(caller), id } });
  if (row) return row;
  throw new PatchbayError("not_found", "There is no key with that id among those you may manage.");
}

function requireActive(key: Pick<ApiKey, "expiresAt" | "revokedAt">): void {
  const status = statusOf(key);
  if (status === "revoked") throw unauthorized("This API key was revoked. Create a new one.");
  if (status === "expired") throw unauthorized("This API key has expired. Create a new one.");
}

/** Rotating hands the caller the key's new secret, and with it all that the key may do. */
function requireRotatable(caller: Caller, key: ApiKey): void {
  if (key.userId !== caller.userId) {
    throw new PatchbayError(
      "forbidden",
      `"${key.name}" acts for another person, so only they can rotate it. You can revoke it.`,
    );
  }
  if (caller.kind === "key" && key.id !== caller.id && key.parentId !== caller.id) {
    throw new PatchbayError("forbidden", "A key can rotate only itself and the keys that it made.");
  }
  const status = statusOf(key);
  if (status !== "active") {
    throw new PatchbayError("invalid_arguments", `"${key.name}" is ${status}. Create a new key.`);
  }
}

function whyUnknown(key: string): string {
  return key.startsWith(ACCESS_TOKEN_PREFIX)
    ? "An OAuth access token works only at the MCP server that it was issued for. Use an API key."
    : "This API key is not valid. Check that all of it was copied.";
}

function unauthorized(message: string): PatchbayError {
  return new PatchbayError("unauthorized", message);
}
