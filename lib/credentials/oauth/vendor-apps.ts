import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import { changeOrganization } from "@/lib/access/organization-lock";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Catalog } from "@/lib/catalog/catalog";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { Owner, Vault } from "@/lib/credentials/vault";
import type { Config } from "@/lib/infra/config";
import type { Database, VendorApp } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { Log } from "@/lib/infra/log";
import { nullable } from "@/lib/infra/nullable";
import type { OAuthClient } from "@/lib/infra/operator-apps";
import { choice } from "@/lib/nodes/fields";
import {
  connectionOf,
  type OAuthDescription,
  type OAuthVendor,
} from "@/lib/nodes/oauth2-credential";

export const vendorAppSchema = Type.Object({
  vendor: Type.String(),
  name: Type.String(),
  source: choice(["organization", "operator", "none"], {
    description: "Whose app new connections go through.",
  }),
  id: nullable(Type.String({ description: "Null unless the organization has an app of its own." })),
  clientId: nullable(Type.String()),
  help: Type.String({ description: "How to register the app." }),
  registerUrl: Type.String(),
  needsSecret: Type.Boolean(),
  redirectUri: Type.String(),
  scopes: Type.Array(Type.String(), { description: "Of every provider that shares the app." }),
});

export type VendorAppSummary = Static<typeof vendorAppSchema>;

interface Dependencies {
  config: Config;
  database: Database;
  vault: Vault;
  catalogs: Catalogs;
  audit: AuditLog;
  log: Log;
}

/** The apps that are registered at vendors. Their secrets go to token endpoints, and nowhere else. */
export class VendorApps {
  /** The same for every vendor. */
  readonly redirectUri: string;

  constructor(private readonly deps: Dependencies) {
    this.redirectUri = `${deps.config.url}/connect/callback`;
    const vendors = vendorsIn(deps.catalogs.builtIn);
    for (const id of deps.config.operatorApps.keys()) {
      if (vendors.has(id)) continue;
      deps.log.warn(`PATCHBAY_OAUTH_${id.toUpperCase()}_* is ignored. ${nameVendors(vendors)}`);
    }
  }

  async list(organizationId: string): Promise<VendorAppSummary[]> {
    const rows = await this.deps.database.vendorApp.findMany({ where: { organizationId } });
    const vendors = vendorsIn(await this.deps.catalogs.of({ organizationId }));
    return [...vendors.values()].map((oauth) =>
      this.summarize(
        oauth,
        rows.find(({ vendor }) => vendor === oauth.vendor.id),
      ),
    );
  }

  /** Adds the organization's own app, or replaces it. */
  async save(caller: Caller, input: OAuthClient & { vendor: string }): Promise<VendorAppSummary> {
    const { database, catalogs, vault, audit } = this.deps;
    const { clientId, clientSecret } = input;
    const vendors = vendorsIn(await catalogs.of(caller));
    const oauth = vendors.get(input.vendor.toLowerCase());
    if (!oauth) throw new PatchbayError("invalid_arguments", nameVendors(vendors));
    if (!clientSecret && !oauth.vendor.discovered) {
      throw new PatchbayError("invalid_arguments", '"clientSecret" is required.');
    }

    const key = { organizationId: caller.organizationId, vendor: oauth.vendor.id };
    const request = { caller, permission: "manage shared credentials" } as const;
    return changeOrganization(database, request, async (transaction) => {
      const id = (await transaction.vendorApp.findFirst({ where: key }))?.id ?? newId();
      const data = { clientId, ...vault.seal(ownerOf({ id, ...key }), { clientSecret }) };
      const row = await transaction.vendorApp.upsert({
        where: { id },
        create: { id, ...key, ...data },
        update: data,
      });
      await audit.record(transaction, caller, {
        action: "credential.app_saved",
        target: { id, name: oauth.vendor.name },
        detail: `client ID ${clientId}`,
      });
      return this.summarize(oauth, row);
    });
  }

  async delete(caller: Caller, id: string): Promise<void> {
    const vendors = vendorsIn(await this.deps.catalogs.of(caller));
    const request = { caller, permission: "manage shared credentials" } as const;
    return changeOrganization(this.deps.database, request, async (transaction) => {
      const where = { id, organizationId: caller.organizationId };
      const row = await transaction.vendorApp.findFirst({ where });
      if (!row) throw new PatchbayError("not_found", "This organization has no app with that id.");
      await transaction.vendorApp.delete({ where });
      await this.deps.audit.record(transaction, caller, {
        action: "credential.app_deleted",
        target: { id, name: vendors.get(row.vendor)?.vendor.name ?? row.vendor },
        detail: `client ID ${row.clientId}`,
      });
    });
  }

  /**
   * The organization's app, or else the operator's. A code or a refresh token works only with the
   * app that it was issued to, which `clientId` asks for.
   */
  async find(
    organizationId: string,
    vendor: OAuthVendor,
    clientId?: string,
  ): Promise<OAuthClient | undefined> {
    const { database, vault, config } = this.deps;
    const where = { organizationId, vendor: vendor.id, clientId };
    const row = await database.vendorApp.findFirst({ where });
    if (row) return { clientId: row.clientId, ...vault.open({ ...row, ...ownerOf(row) }) };

    const shared = config.operatorApps.get(vendor.id);
    return clientId === undefined || shared?.clientId === clientId ? shared : undefined;
  }

  private summarize({ vendor, scopes }: OAuthDescription, own?: VendorApp): VendorAppSummary {
    const { redirectUri } = this;
    const shared = this.deps.config.operatorApps.get(vendor.id);
    const fallback = shared ? "operator" : "none";
    return {
      vendor: vendor.id,
      name: vendor.name,
      source: own ? "organization" : fallback,
      id: own?.id ?? null,
      clientId: (own ?? shared)?.clientId ?? null,
      help: vendor.help,
      registerUrl: vendor.registerUrl({ redirectUri, scopes }),
      needsSecret: !vendor.discovered,
      redirectUri,
      scopes,
    };
  }
}

/** By vendor, with the scopes of all its providers. */
function vendorsIn({ credentialTypes }: Catalog): Map<string, OAuthDescription> {
  const vendors = new Map<string, OAuthDescription>();
  for (const { vendor, scopes } of credentialTypes.flatMap((type) => connectionOf(type) ?? [])) {
    const earlier = vendors.get(vendor.id)?.scopes ?? [];
    vendors.set(vendor.id, { vendor, scopes: [...new Set([...earlier, ...scopes])] });
  }
  return vendors;
}

function nameVendors(vendors: Map<string, OAuthDescription>): string {
  return `The vendor must be one of: ${[...vendors.keys()].join(", ")}.`;
}

function ownerOf({
  id,
  organizationId,
  vendor,
}: Pick<VendorApp, "id" | "organizationId" | "vendor">): Owner {
  return { id, organizationId, type: `app:${vendor}` };
}
