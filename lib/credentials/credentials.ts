import type { Caller } from "@/lib/access/caller";
import { changeOrganization, type Transaction } from "@/lib/access/organization-lock";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Catalog } from "@/lib/catalog/catalog";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { PubSub } from "@/lib/infra/coordination/pubsub";
import { createSharedCache, type SharedCache } from "@/lib/infra/coordination/shared-cache";
import type { Credential, Database } from "@/lib/infra/database/database";
import { trackLastUse } from "@/lib/infra/database/last-use";
import { type NamedPageRequest, namedPageQuery } from "@/lib/infra/database/name-filter";
import { type Listing, toListing } from "@/lib/infra/database/paging";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import type { Log } from "@/lib/infra/log";
import type { CredentialType } from "@/lib/nodes/credential-type";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import type { Provider } from "@/lib/nodes/provider";
import { editFields, revealFields } from "./fields";
import { freeName, requireFreeName } from "./names";
import { type Connection, missingScopes, type Tokens } from "./oauth/tokens";
import { listedFor, mayManage, mayUse, requireAdder } from "./ownership";
import { findManaged, findVisible, otherNames } from "./queries";
import { StatusWriter } from "./status-writer";
import {
  type CredentialDetail,
  type CredentialStatus,
  type CredentialSummary,
  summarize,
  type Visibility,
  visibilityOf,
} from "./summary";
import type { Vault } from "./vault";

interface Dependencies {
  database: Database;
  vault: Vault;
  catalogs: Catalogs;
  audit: AuditLog;
  pubsub: PubSub;
  log: Log;
}

interface Settings {
  name: string;
  visibility?: Visibility;
  data: JsonObject;
}

const UNTESTED = { status: "untested", statusMessage: null };
const PASTED: Connection = { appClientId: null, grantedScopes: null };

export class Credentials {
  /** By sealed bytes. Each lasts as long as its cached row, so calls share one decryption. */
  private readonly opened = new WeakMap<Uint8Array, JsonObject>();
  readonly statuses: StatusWriter;
  /** By organization, still sealed. */
  private readonly rows: SharedCache<Credential[]>;
  private readonly markUsed: (id: string) => void;

  constructor(private readonly deps: Dependencies) {
    const { database, pubsub, log } = deps;
    this.rows = createSharedCache(pubsub, "credentials", (organizationId) =>
      database.credential.findMany({ where: { organizationId }, orderBy: { id: "asc" } }),
    );
    this.statuses = new StatusWriter(database, log, this.rows.drop);
    this.markUsed = trackLastUse(
      (id, lastUsedAt) => database.credential.updateMany({ where: { id }, data: { lastUsedAt } }),
      log,
    );
  }

  async create(
    caller: Caller,
    input: Settings & { type: string },
    connection = PASTED,
  ): Promise<CredentialSummary> {
    const { organizationId, userId } = caller;
    const type = requireType(await this.deps.catalogs.of(caller), input.type.toLowerCase());
    const data = parseArguments(type.data, input.data);
    type.check?.(data);

    const owner = { id: newId(), organizationId, type: type.id };
    return this.change(caller, async (transaction) => {
      const row = await transaction.credential.create({
        data: {
          ...owner,
          ...connection,
          ...this.deps.vault.seal(owner, data),
          name: freeName(input.name, await otherNames(transaction, caller, owner)),
          boundTo: type.boundTo,
          addedById: userId,
          privateToId: input.visibility === "private" ? userId : null,
        },
      });
      await this.audit(transaction, caller, row, "created", row.type);
      return summarize(caller, row);
    });
  }

  async list(
    caller: Caller,
    { status, ...page }: NamedPageRequest & { status?: CredentialStatus },
  ): Promise<Listing<CredentialSummary>> {
    const { credential } = this.deps.database;
    const where = { ...listedFor(caller), status };
    const query = await namedPageQuery(where, page, (names) => credential.findMany(names));
    const rows = await credential.findMany(query);
    return toListing(rows, page, (row) => summarize(caller, row));
  }

  async get(caller: Caller, id: string): Promise<CredentialDetail> {
    const row = await findVisible(this.deps.database, caller, id);
    return this.describe(caller, row, await this.deps.catalogs.of(caller));
  }

  /** Refuses a caller who may only use it. */
  async getManaged(caller: Caller, id: string): Promise<CredentialSummary> {
    return summarize(caller, await findManaged(this.deps.database, caller, id));
  }

  update(caller: Caller, id: string, edit: Partial<Settings>): Promise<CredentialDetail> {
    return this.change(caller, async (transaction, catalog) => {
      const before = await findManaged(transaction, caller, id);
      const { name = before.name, visibility = visibilityOf(before) } = edit;
      const data: Partial<Credential> = { name };
      const details: string[] = [];

      if (name !== before.name) {
        requireFreeName(name, await otherNames(transaction, caller, before));
        // A name that it has only while it is private stays private.
        if (!before.privateToId && visibility === "shared")
          details.push(`renamed from "${before.name}"`);
      }
      if (visibility !== visibilityOf(before)) {
        requireAdder(caller, before);
        requireFreeName(name, await otherNames(transaction, caller, before));
        data.privateToId = visibility === "private" ? caller.userId : null;
        // The message can quote a private call.
        if (before.privateToId && before.statusMessage) Object.assign(data, UNTESTED);
        details.push(`made ${visibility}`);
      }
      if (edit.data) {
        const type = requireType(catalog, before.type);
        const edited = editFields(type, this.salvage(before, type), edit.data);
        if (edited.changed.length > 0) {
          if (before.appClientId && edited.changed.some((field) => field.endsWith("Token"))) {
            // A pasted token may be another account's, which a refresh would silently undo.
            if (!edited.changed.includes("refreshToken")) delete edited.data.refreshToken;
            Object.assign(data, PASTED);
          }
          Object.assign(data, this.withSecrets(before, edited.data), {
            boundTo: type.boundTo ?? null,
          });
          details.push(`replaced ${edited.changed.join(", ")}`);
        }
      }

      const after = await transaction.credential.update({ where: { id }, data });
      if (details.length > 0) {
        const shared = after.privateToId ? before : after;
        await this.audit(transaction, caller, shared, "updated", details.join("; "));
      }
      return this.describe(caller, after, catalog);
    });
  }

  /** Replaces all of its data, and keeps its reference, name and visibility. */
  reconnect(
    caller: Caller,
    id: string,
    tokens: Tokens,
    connection: Connection,
  ): Promise<CredentialDetail> {
    return this.change(caller, async (transaction, catalog) => {
      const before = await findManaged(transaction, caller, id);
      const { data: schema, boundTo = null } = requireType(catalog, before.type);
      const fields = parseArguments(schema, tokens);
      const data = { ...this.withSecrets(before, fields), ...connection, boundTo };
      const after = await transaction.credential.update({ where: { id }, data });
      await this.audit(transaction, caller, after, "reconnected", after.type);
      return this.describe(caller, after, catalog);
    });
  }

  delete(caller: Caller, id: string): Promise<void> {
    return this.change(caller, async (transaction) => {
      const row = await findManaged(transaction, caller, id);
      await transaction.credential.delete({ where: { id } });
      await this.audit(transaction, caller, row, "deleted", row.type);
    });
  }

  /** Call once a change to the organization's credentials is committed. */
  forget(organizationId: string): Promise<void> {
    return this.rows.drop(organizationId);
  }

  /** The shared credentials, and the private ones of the caller's person, less those withheld. */
  async usableBy(caller: Caller): Promise<Credential[]> {
    const rows = await this.all(caller.organizationId);
    return rows.filter((row) => mayUse(caller, row));
  }

  /** Everyone's private credentials too. Whatever a caller sees must come from `usableBy`. */
  all(organizationId: string): Promise<Credential[]> {
    return this.rows.get(organizationId);
  }

  /** For the call pipeline alone. */
  open(row: Credential): JsonObject {
    this.markUsed(row.id);
    const data = this.opened.get(row.sealed) ?? Object.freeze(this.peek(row));
    this.opened.set(row.sealed, data);
    return data;
  }

  /** Like `open`, but it does not count as a use. */
  peek(row: Credential): JsonObject {
    return this.deps.vault.open(row);
  }

  /** Changes take turns, so that none is made from data that another is replacing. */
  private async change<Result>(
    caller: Caller,
    apply: (transaction: Transaction, catalog: Catalog) => Promise<Result>,
  ): Promise<Result> {
    const request = { caller, permission: "manage their own credentials" } as const;
    const catalog = await this.deps.catalogs.of(caller);
    const result = await changeOrganization(this.deps.database, request, (transaction) =>
      apply(transaction, catalog),
    );
    await this.forget(caller.organizationId);
    return result;
  }

  /** Admins read the audit log, so a private credential stays out of it. */
  private async audit(
    transaction: Transaction,
    caller: Caller,
    target: Credential,
    verb: string,
    detail: string,
  ): Promise<void> {
    if (target.privateToId) return;
    const change = { action: `credential.${verb}`, target, detail } as const;
    await this.deps.audit.record(transaction, caller, change);
  }

  private describe(caller: Caller, row: Credential, catalog: Catalog): CredentialDetail {
    const type = catalog.credentialTypes.find(({ id }) => id === row.type);
    const revealed = type && mayManage(caller, row) && revealFields(type, this.salvage(row, type));
    return {
      ...summarize(caller, row),
      ...(revealed || { fields: null, secretsSet: null }),
      isConnected: row.appClientId !== null,
      missingScopes: missingScopes(type, row),
    };
  }

  /** What was known of the old secrets does not hold for the new ones. */
  private withSecrets(row: Credential, data: JsonObject): Partial<Credential> {
    const revision = row.revision + 1;
    return { ...this.deps.vault.seal(row, data), ...UNTESTED, refreshRefusal: null, revision };
  }

  /** One that no longer decrypts, or is for another address, reads as empty, to be filled in again. */
  private salvage(row: Credential, type: CredentialType): JsonObject {
    if (!isOfType(row, type)) return {};
    try {
      return this.peek(row);
    } catch {
      return {};
    }
  }
}

export function requireType({ credentialTypes }: Catalog, typeId: string): CredentialType {
  const type = credentialTypes.find(({ id }) => id === typeId);
  if (type) return type;
  const known = credentialTypes.map(({ id }) => id).join(", ");
  throw new PatchbayError("invalid_arguments", `"type" must be one of: ${known}.`);
}

export function suitedTo(provider: Provider, rows: Credential[]): Credential[] {
  return rows.filter((row) => provider.credentials.some((type) => isOfType(row, type)));
}

/** A type's id is not enough: an imported provider can move, and another can come to have its id. */
export function isOfType(row: Credential, { id, boundTo }: CredentialType): boolean {
  return row.type === id && row.boundTo === (boundTo ?? null);
}
