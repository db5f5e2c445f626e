import { lockOrganization } from "@/lib/access/organization-lock";
import type { Credentials } from "@/lib/credentials/credentials";
import type { Vault } from "@/lib/credentials/vault";
import type { Lock } from "@/lib/infra/coordination/lock";
import type { Credential, Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { Log } from "@/lib/infra/log";
import type { OAuthClient } from "@/lib/infra/operator-apps";
import type { Telemetry } from "@/lib/infra/telemetry/telemetry";
import { outlastOutage } from "@/lib/infra/watchdog";
import type { OAuthVendor } from "@/lib/nodes/oauth2-credential";
import { type TokenEndpoint, TokenFailure } from "./token-endpoint";
import { CLIENT_GRANT, canRefresh, grantOf, msUntilExpiry, type Tokens } from "./tokens";
import type { VendorApps } from "./vendor-apps";

interface Dependencies extends Telemetry {
  database: Database;
  vault: Vault;
  credentials: Credentials;
  vendorApps: VendorApps;
  tokenEndpoint: TokenEndpoint;
  lock: Lock;
  log: Log;
}

/** Trades refresh tokens for new tokens, one at a time for each credential. */
export class Refresher {
  /** Calls that hold the same stale row share one outcome, so that an outage costs one request. */
  private readonly underWay = new Map<string, Promise<Credential>>();

  constructor(private readonly deps: Dependencies) {}

  /**
   * Answers with the row as it is then committed: with new tokens, with a `refreshRefusal`, or as
   * someone else left it. A failure changes nothing. It takes no signal, because a refresh token
   * that has been sent may be spent, and only the answer holds its successor.
   */
  refresh(stale: Credential, vendor: OAuthVendor): Promise<Credential> {
    const key = Buffer.from(stale.sealed).toString("base64");
    const refresh =
      this.underWay.get(key) ??
      this.deps.lock
        .hold(`refresh:${stale.id}`, () => this.refreshIfUnchanged(stale, vendor))
        .finally(() => this.underWay.delete(key));
    this.underWay.set(key, refresh);
    return refresh;
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.underWay.values());
  }

  private async refreshIfUnchanged(stale: Credential, vendor: OAuthVendor): Promise<Credential> {
    const { database, vault, tokenEndpoint, log, metrics } = this.deps;
    const row = await reread(database, stale);
    const data = vault.open(row);
    const wasRenewed = Buffer.compare(row.sealed, stale.sealed) !== 0 && msUntilExpiry(data) > 0;
    if (wasRenewed || !canRefresh(row, data)) return row;

    const client = await this.clientOf(row, data, vendor);
    try {
      const { tokens } = await tokenEndpoint.request(vendor, client, grantOf(data));
      metrics?.countRefresh("succeeded");
      // The old refresh token may be spent, and its successor is nowhere else.
      return await outlastOutage(() =>
        this.commit(row, data, (now) => vault.seal(row, renewed(now, data, tokens))),
      );
    } catch (error) {
      if (!(error instanceof TokenFailure)) throw error;
      metrics?.countRefresh(error.refused ? "refused" : "failed");
      log.warn({ id: row.id, reason: error.message }, "A token was not refreshed");
      return this.settleFailure(row, data, error);
    }
  }

  private async clientOf(
    row: Credential,
    data: JsonObject,
    vendor: OAuthVendor,
  ): Promise<OAuthClient> {
    if (!row.appClientId) return data as JsonObject & OAuthClient;
    const app = await this.deps.vendorApps.find(row.organizationId, vendor, row.appClientId);
    if (app) return app;
    throw new PatchbayError(
      "reconnect_required",
      `The ${vendor.name} app that it was connected through is gone. A person must reconnect it.`,
    );
  }

  private settleFailure(
    row: Credential,
    data: JsonObject,
    { message, refused }: TokenFailure,
  ): Promise<Credential> {
    const cause = `The token could not be refreshed. ${message}`;
    if (!refused) throw new PatchbayError("upstream_error", `${cause} Try again shortly.`);
    // Mending the app's secret brings back every account that was connected through it.
    if (refused === "client" && row.appClientId) {
      throw new PatchbayError("credential_invalid", `${cause} An admin must check the OAuth app.`);
    }
    const remedy = data.grantType === CLIENT_GRANT ? "correct the credential" : "reconnect it";
    const refreshRefusal = `${cause} A person must ${remedy}.`;
    const dead = { refreshRefusal, status: "failing", statusMessage: refreshRefusal };
    return this.commit(row, data, () => dead);
  }

  /** Takes its turn among edits, and leaves alone a row whose refresh token or client is new. */
  private async commit(
    before: Credential,
    sent: JsonObject,
    change: (stored: JsonObject) => Partial<Credential>,
  ): Promise<Credential> {
    const { database, vault, credentials } = this.deps;
    const after = await database.$transaction(async (transaction) => {
      await lockOrganization(transaction, before.organizationId);
      const row = await reread(transaction, before);
      const stored = vault.open(row);
      const isOtherClient = sent.grantType === CLIENT_GRANT && row.revision !== before.revision;
      if (isOtherClient || stored.refreshToken !== sent.refreshToken) return row;
      return transaction.credential.update({ where: { id: row.id }, data: change(stored) });
    });
    await credentials.forget(before.organizationId);
    return after;
  }
}

async function reread(
  store: Pick<Database, "credential">,
  { id }: Credential,
): Promise<Credential> {
  const row = await store.credential.findUnique({ where: { id } });
  if (row) return row;
  throw new PatchbayError("credential_required", "The credential was deleted during this call.");
}

/** An access token that was pasted meanwhile stays, beside the refresh token that now works. */
function renewed(stored: JsonObject, sent: JsonObject, tokens: Tokens): JsonObject {
  const { accessToken, expiresAt, refreshToken = stored.refreshToken } = tokens;
  if (stored.accessToken !== sent.accessToken) return { ...stored, refreshToken };
  return { ...stored, accessToken, expiresAt, refreshToken };
}
