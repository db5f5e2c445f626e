import { hash, randomBytes } from "node:crypto";
import type { Catalog } from "@/lib/catalog/catalog";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import { createSharedCache, type SharedCache } from "@/lib/infra/coordination/shared-cache";
import type { AccessLevel, ApiKey, Database } from "@/lib/infra/database/database";
import { trackLastUse } from "@/lib/infra/database/last-use";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { Incoming } from "@/lib/infra/inbound/exchange";
import type { Log } from "@/lib/infra/log";
import type { Caller, Scope } from "./caller";
import { type NewKey, readKeySettings } from "./key-settings";

const KEY_FORM = "pb_[0-9a-f]{48}";
const IS_KEY = new RegExp(`^${KEY_FORM}$`);
export const KEYS_IN_TEXT = new RegExp(KEY_FORM, "g");

export interface ApiKeySummary {
  id: string;
  name: string;
  hint: string;
  scopes: Scope[];
  access: AccessLevel;
  providers: string[] | null;
  createdAt: string;
  expiresAt: string | null;
  lastUsedAt: string | null;
  revokedAt: string | null;
}

interface Dependencies {
  database: Database;
  catalog: Catalog;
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
    this.byHash = createSharedCache(pubsub, "api-keys", (digest) => this.load(digest));
    this.markUsed = trackLastUse(
      (id, lastUsedAt) => database.apiKey.updateMany({ where: { id }, data: { lastUsedAt } }),
      log,
    );
  }

  /** The answer holds the key itself, which is never available again. */
  async create(maker: Caller, input: NewKey): Promise<ApiKeySummary & { key: string }> {
    if (maker.kind === "key") {
      throw new PatchbayError(
        "forbidden",
        "A key cannot make keys. Use the console or `patchbay key create`.",
      );
    }
    const key = `pb_${randomBytes(24).toString("hex")}`;
    const row = await this.deps.database.apiKey.create({
      data: {
        ...readKeySettings(input, this.deps.catalog),
        id: newId(),
        organizationId: maker.organizationId,
        userId: maker.userId,
        hash: digestOf(key),
        hint: key.slice(0, 9),
      },
    });
    return { ...summarize(row), key };
  }

  async list(organizationId: string, page: PageRequest): Promise<Listing<ApiKeySummary>> {
    const rows = await this.deps.database.apiKey.findMany(pageQuery({ organizationId }, page));
    return toListing(rows, page, summarize);
  }

  async revoke(organizationId: string, id: string): Promise<void> {
    const { apiKey } = this.deps.database;
    const row = await apiKey.findFirst({ where: { organizationId, id } });
    if (!row) throw new PatchbayError("not_found", "This organization has no key with that id.");
    await apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    await this.byHash.drop(row.hash);
  }

  /** Call once a change to these keys, or to their person's membership, is committed. */
  async forget(hashes: string[]): Promise<void> {
    await Promise.all(hashes.map((digest) => this.byHash.drop(digest)));
  }

  async authenticate(key: string | undefined): Promise<Caller> {
    if (!key) throw unauthorized("Send an API key as `Authorization: Bearer …` or `X-API-Key`.");
    const known = IS_KEY.test(key) ? await this.byHash.get(digestOf(key)) : undefined;
    if (!known) throw unauthorized("This API key is not valid. Check that all of it was copied.");
    if (known.revokedAt) throw unauthorized("This API key was revoked. Create a new one.");
    if (known.expiresAt && known.expiresAt.getTime() <= Date.now()) {
      throw unauthorized("This API key has expired. Create a new one.");
    }
    this.markUsed(known.caller.id);
    return known.caller;
  }

  private async load(digest: string): Promise<KnownKey | undefined> {
    const row = await this.deps.database.apiKey.findUnique({
      where: { hash: digest },
      include: { membership: true },
    });
    if (!row) return undefined;
    const { id, name, scopes, access, providers } = summarize(row);
    const { organizationId, userId, role } = row.membership;
    return {
      expiresAt: row.expiresAt,
      revokedAt: row.revokedAt,
      caller: { kind: "key", id, name, organizationId, userId, role, scopes, access, providers },
    };
  }
}

/** A key is 192 random bits, so a fast hash is as safe as a slow one. */
function digestOf(key: string): string {
  return hash("sha256", key);
}

function summarize(row: ApiKey): ApiKeySummary {
  return {
    id: row.id,
    name: row.name,
    hint: row.hint,
    scopes: row.scopes as Scope[],
    access: row.access,
    providers: row.providers as string[] | null,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
    revokedAt: row.revokedAt?.toISOString() ?? null,
  };
}

function unauthorized(message: string): PatchbayError {
  return new PatchbayError("unauthorized", message);
}
