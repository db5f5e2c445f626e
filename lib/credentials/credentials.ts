import type { Caller } from "@/lib/access/caller";
import type { Catalog } from "@/lib/catalog/catalog";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import { createSharedCache, type SharedCache } from "@/lib/infra/coordination/shared-cache";
import type { Credential, Database } from "@/lib/infra/database/database";
import { trackLastUse } from "@/lib/infra/database/last-use";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import type { Log } from "@/lib/infra/log";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import type { Provider } from "@/lib/nodes/provider";
import { type CredentialStatus, type CredentialSummary, summarize } from "./summary";
import type { Vault } from "./vault";

interface Dependencies {
  database: Database;
  vault: Vault;
  catalog: Catalog;
  pubsub: PubSub;
  log: Log;
}

export class Credentials {
  /** By organization. The rows stay sealed: no plaintext outlives the call that needed it. */
  private readonly rows: SharedCache<Credential[]>;
  private readonly markUsed: (id: string) => void;

  constructor(private readonly deps: Dependencies) {
    const { database, pubsub, log } = deps;
    this.rows = createSharedCache(pubsub, "credentials", (organizationId) =>
      database.credential.findMany({ where: { organizationId }, orderBy: { id: "asc" } }),
    );
    this.markUsed = trackLastUse(
      (id, lastUsedAt) => database.credential.updateMany({ where: { id }, data: { lastUsedAt } }),
      log,
    );
  }

  async create(
    { organizationId, userId }: Caller,
    input: { type: string; name: string; data: unknown },
  ): Promise<CredentialSummary> {
    const { database, vault, catalog } = this.deps;
    const type = catalog.credentialTypes.find(({ id }) => id === input.type.toLowerCase());
    if (!type) {
      const known = catalog.credentialTypes.map(({ id }) => id).join(", ");
      throw new PatchbayError("invalid_arguments", `"type" must be one of: ${known}.`);
    }
    const data = parseArguments(type.data, input.data);
    type.check?.(data);

    const owner = { id: newId(), organizationId, type: type.id };
    const row = await database.credential.create({
      data: { ...owner, name: input.name, addedById: userId, ...vault.seal(owner, data) },
    });
    await this.rows.drop(organizationId);
    return summarize(row);
  }

  async list(
    { organizationId }: Caller,
    page: PageRequest & { status?: CredentialStatus },
  ): Promise<Listing<CredentialSummary>> {
    const rows = await this.deps.database.credential.findMany(
      pageQuery({ organizationId, status: page.status }, page),
    );
    return toListing(rows, page, summarize);
  }

  async get(organizationId: string, id: string): Promise<CredentialSummary> {
    const row = await this.deps.database.credential.findFirst({ where: { organizationId, id } });
    if (!row) throw notFound();
    return summarize(row);
  }

  async delete(organizationId: string, id: string): Promise<void> {
    const where = { organizationId, id };
    const { count } = await this.deps.database.credential.deleteMany({ where });
    if (count === 0) throw notFound();
    await this.rows.drop(organizationId);
  }

  /** Call once a change to the organization's credentials is committed. */
  forget(organizationId: string): Promise<void> {
    return this.rows.drop(organizationId);
  }

  /** The shared credentials, and the private ones of the person behind the caller. */
  async usableBy({ organizationId, userId }: Caller): Promise<Credential[]> {
    const rows = await this.all(organizationId);
    return rows.filter(({ privateToId }) => privateToId === null || privateToId === userId);
  }

  all(organizationId: string): Promise<Credential[]> {
    return this.rows.get(organizationId);
  }

  /** For the call pipeline alone. */
  open(row: Credential): JsonObject {
    this.markUsed(row.id);
    return this.peek(row);
  }

  /** Like `open`, but it does not count as a use. */
  peek(row: Credential): JsonObject {
    return this.deps.vault.open(row);
  }
}

export function suitedTo(provider: Provider, rows: Credential[]): Credential[] {
  return rows.filter((row) => provider.credentials.some(({ id }) => id === row.type));
}

function notFound(): PatchbayError {
  return new PatchbayError("not_found", "This organization has no credential with that id.");
}
