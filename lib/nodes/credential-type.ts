import Type, { type Static, type TObject } from "typebox";
import type { JsonObject } from "@/lib/infra/json";
import { identifier, token } from "./fields";
import type { JsonSchema } from "./json-schema";

export interface SignableRequest {
  url: URL;
  headers: Record<string, string>;
}

interface Behaviour<Data> {
  /** `<provider>_oauth2` or `<provider>_api`. */
  id: string;
  title: string;
  /** Where a person gets the secret. */
  help: string;
  /** Adds the secret to a request that is already known to go to the right origin. */
  sign?(request: SignableRequest, data: Data): void;
  /** For a credential that names its own destination: the one origin that it may be sent to. */
  origin?(data: Data): string;
  /** Text that gives the secret away, beside the secret fields, such as a Basic header's value. */
  derivedSecrets?(data: Data): string[];
  /** Throws for data that the schema allows but that cannot work. */
  check?(data: Data): void;
}

export interface CredentialType<Data = JsonObject> extends Behaviour<Data> {
  data: JsonSchema;
}

export function defineCredential<Data extends TObject>(
  definition: Behaviour<Static<Data>> & { data: Data },
): CredentialType<Static<Data>> {
  return definition as CredentialType<Static<Data>>;
}

/** A credential type for a vendor that issues OAuth 2.0 bearer tokens. */
export function oauth2Credential(
  labels: Pick<CredentialType, "id" | "title" | "help">,
  accessToken: { title: string; description: string },
): CredentialType {
  return defineCredential({
    ...labels,
    data: Type.Object({
      accessToken: token(accessToken),
      refreshToken: Type.Optional(token({ title: "Refresh token" })),
      expiresAt: Type.Optional(Type.String({ title: "Expires at", format: "date-time" })),
      clientId: Type.Optional(identifier({ title: "Client ID" })),
      clientSecret: Type.Optional(token({ title: "Client secret" })),
    }),
    sign(request, data) {
      request.headers.authorization = `Bearer ${data.accessToken}`;
    },
  });
}

export function isOAuth(type: CredentialType): boolean {
  return type.id.endsWith("_oauth2");
}

/** Sorts a credential's values into those that must be scrubbed from a call, and the rest. */
export function sortValues(
  type: CredentialType,
  data: JsonObject,
): { secrets: string[]; names: string[] } {
  const secrets = type.derivedSecrets?.(data) ?? [];
  const names: string[] = [];
  for (const [field, value] of Object.entries(data)) {
    (type.data.properties?.[field]?.writeOnly ? secrets : names).push(String(value));
  }
  return { secrets, names };
}
