import type { CredentialType } from "@/lib/nodes/credential-type";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { connectionOf } from "@/lib/nodes/oauth2-credential";
import type { Provider } from "@/lib/nodes/provider";

/** A credential type, as plain data that the browser can be given. */
export interface CredentialKind {
  id: string;
  title: string;
  providerId: string;
  hasTest: boolean;
  /** Set if an account can be connected by signing in at the vendor. */
  oauth?: { vendor: string; scopes: string[] };
}

export function kindOf(provider: Provider, type: CredentialType): CredentialKind {
  const { id, title } = type;
  const oauth = connectionOf(type);
  return {
    id,
    title,
    providerId: provider.id,
    hasTest: provider.credentialTest !== undefined,
    oauth: oauth && { vendor: oauth.vendor.id, scopes: oauth.scopes },
  };
}

/** Of an OAuth credential's fields, most people paste only the token. */
export function formSchema({ data }: CredentialType): JsonSchema {
  const accessToken = data.properties?.accessToken;
  // A copy, because React passes only plain objects to the browser.
  return structuredClone(accessToken ? { ...data, properties: { accessToken } } : data);
}

/** What a pasted token needs beside it to be refreshed. Its expiry is learnt from the vendor. */
export function refreshFields(type: CredentialType): JsonSchema["properties"] {
  const { accessToken: _token, expiresAt: _expiry, ...fields } = type.data.properties ?? {};
  return connectionOf(type) && structuredClone(fields);
}
