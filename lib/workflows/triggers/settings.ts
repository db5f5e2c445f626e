import type { Vault } from "@/lib/credentials/vault";
import type { TriggerRow } from "@/lib/infra/database/database";
import type { JsonObject } from "@/lib/infra/json";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import type { Kind } from "./kinds";

type Address = Pick<TriggerRow, "id" | "organizationId" | "kind">;

export function sealSettings(
  vault: Vault,
  { id, organizationId, kind }: Address,
  settings: JsonObject,
): Pick<TriggerRow, "sealed" | "keyVersion"> {
  return vault.seal({ id, organizationId, type: `${kind} trigger` }, settings);
}

export function openSettings(vault: Vault, row: TriggerRow): JsonObject {
  const { id, organizationId, kind, sealed, keyVersion } = row;
  if (!sealed || keyVersion === null) return {};
  return vault.open({ id, organizationId, type: `${kind} trigger`, sealed, keyVersion });
}

/**
 * A secret that is left out or blank is kept. A webhook's settings may be incomplete, since a
 * vendor may give its secret only once it has the URL.
 */
export function readSettings(kind: Kind, given: JsonObject, stored: JsonObject): JsonObject {
  const merged = { ...given };
  for (const name of secretNames(kind)) {
    if (String(merged[name] ?? "").trim() === "") merged[name] = stored[name];
  }
  return parseArguments(kind.webhook ? { ...kind.settings, required: [] } : kind.settings, merged);
}

export function missingSettings(kind: Kind, settings: JsonObject): string[] {
  return kind.settings.required?.filter((name) => settings[name] === undefined) ?? [];
}

/** Says what is missing, if anything is. */
export function whyIncomplete(kind: Kind, settings: JsonObject): string | undefined {
  const titles = missingSettings(kind, settings).map((name) =>
    (kind.settings.properties?.[name]?.title ?? name).toLowerCase(),
  );
  if (titles.length > 0) return `Enter the trigger's ${titles.join(" and ")} first.`;
}

export function secretNames({ settings }: Kind): string[] {
  return Object.entries(settings.properties ?? {}).flatMap(([name, { writeOnly }]) =>
    writeOnly ? name : [],
  );
}
