import type { Static, TObject, TString } from "typebox";
import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "./json-schema";
import type { OAuthDescription } from "./oauth2-credential";

export interface SignableRequest {
  readonly method: string;
  url: URL;
  headers: Record<string, string>;
}

interface Behaviour<Data> {
  /** `<provider>_oauth2` or `<provider>_api`. */
  id: string;
  title: string;
  /** Where a person gets the secret. */
  help: string;
  /** How to connect an account and refresh its token. `oauth2Credential` sets it. */
  oauth?: OAuthDescription;
  /** Adds the secret to a request that is already known to go to the right origin. */
  sign?(request: SignableRequest, data: Data): void | Promise<void>;
  /** For a credential that names its own destination: the one origin that it may be sent to. */
  origin?(data: Data): string;
  /** Text that gives the secret away, beside the secret fields, such as a Basic header's value. */
  derivedSecrets?(data: Data): string[];
  /** Throws for data that the schema allows but that cannot work. */
  check?(data: Data): void;
}

export interface CredentialType<Data = JsonObject> extends Behaviour<Data> {
  data: JsonSchema;
  /** Set for an imported provider's. It takes only credentials that were saved with this value. */
  boundTo?: string;
}

export function defineCredential<Data extends TObject>(
  definition: Behaviour<Static<Data>> & { data: Data },
): CredentialType<Static<Data>> {
  return definition as CredentialType<Static<Data>>;
}

/** For a credential whose `apiKey` is sent as a bearer token. */
export function bearerCredential<Data extends TObject>(
  definition: Omit<Behaviour<Static<Data>>, "sign"> & {
    data: Data & { properties: { apiKey: TString } };
  },
): CredentialType<Static<Data>> {
  return defineCredential<Data>({
    ...definition,
    sign({ headers }, data) {
      headers.authorization = `Bearer ${(data as JsonObject).apiKey}`;
    },
  });
}

export function isOAuth(type: CredentialType): boolean {
  return type.oauth !== undefined;
}

/** Sorts a credential's values into those that must be scrubbed from a call, and the rest. */
export function sortValues(
  type: CredentialType,
  data: JsonObject,
): { secrets: string[]; names: string[] } {
  const secrets = type.derivedSecrets?.(data) ?? [];
  const names: string[] = [];
  for (const [field, value] of Object.entries(data)) {
    const schema = type.data.properties?.[field];
    if (schema) (schema.writeOnly ? secrets : names).push(String(value));
  }
  return { secrets, names };
}
