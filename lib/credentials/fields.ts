import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { type CredentialType, isOAuth } from "@/lib/nodes/credential-type";
import { parseArguments } from "@/lib/nodes/parse-arguments";

/** What may be shown of a credential's data: its other fields, and the names of its secrets. */
export function revealFields(
  type: CredentialType,
  data: JsonObject,
): { fields: JsonObject; secretsSet: string[] } {
  const names = Object.keys(type.data.properties ?? {}).filter((name) => name in data);
  const shown = names.filter((name) => !isSecret(type, name));
  return {
    fields: Object.fromEntries(shown.map((name) => [name, data[name]])),
    secretsSet: names.filter((name) => isSecret(type, name)),
  };
}

/**
 * Lays an edit over the stored data. A field that is left out is kept. An empty secret is kept too,
 * while any other empty field is cleared. `changed` is empty if the edit changes nothing.
 */
export function editFields(
  type: CredentialType,
  stored: JsonObject,
  edit: JsonObject,
): { data: JsonObject; changed: string[] } {
  // Not a field that an imported type has lost, nor the token that an earlier client was given.
  const known = Object.entries(stored).filter(([name]) => type.data.properties?.[name]);
  const merged = { ...Object.fromEntries(known), ...edit };
  const replaced: string[] = [];
  for (const [name, value] of Object.entries(edit)) {
    if (isEmpty(value)) merged[name] = isSecret(type, name) ? stored[name] : undefined;
    else if (isSecret(type, name)) replaced.push(name);
  }
  const data = parseArguments(type.data, merged);
  // The old token's expiry, even when it is sent back, says nothing about the new token.
  if (replaced.includes("accessToken") && data.expiresAt === stored.expiresAt) {
    delete data.expiresAt;
  }

  const altered = Object.keys(type.data.properties ?? {}).filter(
    (name) => !isSecret(type, name) && (data[name] ?? "") !== (stored[name] ?? ""),
  );
  const kept = revealFields(type, stored).secretsSet.filter((name) => !replaced.includes(name));
  const steering = altered.filter((name) => !(isOAuth(type) && name === "expiresAt"));
  if (steering.length > 0 && kept.length > 0) {
    throw new PatchbayError(
      "invalid_arguments",
      `Changing ${quote(steering)} changes where or how the secret is sent, ` +
        `so enter ${quote(kept)} again.`,
    );
  }
  type.check?.(data);
  return { data, changed: [...altered, ...replaced] };
}

function isSecret(type: CredentialType, name: string): boolean {
  return type.data.properties?.[name]?.writeOnly === true;
}

function isEmpty(value: unknown): boolean {
  return value == null || (typeof value === "string" && value.trim() === "");
}

function quote(names: string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}
