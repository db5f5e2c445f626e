import type { Credential } from "@/lib/infra/database/database";
import type { JsonObject } from "@/lib/infra/json";
import type { CredentialType } from "@/lib/nodes/credential-type";

/** The fields of an OAuth credential that a token endpoint fills in. */
export interface Tokens extends JsonObject {
  accessToken: string;
  refreshToken?: string;
  expiresAt?: string;
}

/** What a row records of having been connected. No edit can set either. */
export type Connection = Pick<Credential, "appClientId" | "grantedScopes">;

/** The `grantType` of a credential that holds a client, and gets its tokens by itself. */
export const CLIENT_GRANT = "client_credentials";

/** Infinite for a token without an expiry, and for any other kind of secret. */
export function msUntilExpiry({ grantType, accessToken, expiresAt }: JsonObject): number {
  if (grantType === CLIENT_GRANT && !accessToken) return 0;
  return typeof expiresAt === "string" ? Date.parse(expiresAt) - Date.now() : Infinity;
}

export function canRefresh(row: Credential, data: JsonObject): boolean {
  const hasGrant = data.refreshToken || data.grantType === CLIENT_GRANT;
  return Boolean(hasGrant && (row.appClientId ?? data.clientId) && !row.refreshRefusal);
}

/** What the token endpoint is asked, for the next token. */
export function grantOf({ grantType, scope, refreshToken }: JsonObject): Record<string, string> {
  if (grantType !== CLIENT_GRANT) {
    return { grant_type: "refresh_token", refresh_token: String(refreshToken) };
  }
  return { grant_type: CLIENT_GRANT, ...(scope !== undefined && { scope: String(scope) }) };
}

export function missingScopes(type: CredentialType | undefined, row: Connection): string[] {
  const granted = row.grantedScopes?.split(/[\s,]+/);
  return (granted && type?.oauth?.scopes.filter((scope) => !granted.includes(scope))) ?? [];
}
