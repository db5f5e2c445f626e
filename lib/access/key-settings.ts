import Type, { type Static } from "typebox";
import type { Catalog } from "@/lib/catalog/catalog";
import { PatchbayError } from "@/lib/infra/errors";
import { choice, displayName, identifier } from "@/lib/nodes/fields";
import { ACCESS_LEVELS, SCOPES } from "./caller";

export const newKeySchema = Type.Object({
  name: displayName({ title: "Name", default: "API key" }),
  scopes: Type.Array(choice(SCOPES), { title: "Scopes", minItems: 1 }),
  access: choice(ACCESS_LEVELS, { title: "Access level", default: "ask" }),
  providers: Type.Optional(Type.Array(identifier({ title: "Provider" }), { minItems: 1 })),
  expiresAt: Type.Optional(Type.String({ title: "Expires at", format: "date-time" })),
});

export type NewKey = Static<typeof newKeySchema>;

/** Checks what the schema cannot, and shapes the settings for storage. */
export function readKeySettings(
  input: NewKey,
  catalog: Catalog,
): Omit<NewKey, "expiresAt"> & { expiresAt?: Date } {
  const providers = input.providers?.map((id) => id.toLowerCase());
  const unknown = providers?.find((id) => !catalog.provider(id));
  if (unknown) {
    const known = catalog.providers.map(({ id }) => id).join(", ");
    throw new PatchbayError(
      "invalid_arguments",
      `There is no provider "${unknown}". The providers are: ${known}.`,
    );
  }

  const expiresAt = input.expiresAt ? new Date(input.expiresAt) : undefined;
  if (expiresAt && !(expiresAt.getTime() > Date.now())) {
    throw new PatchbayError("invalid_arguments", '"expiresAt" must be in the future.');
  }
  return {
    ...input,
    scopes: [...new Set(input.scopes)],
    providers: providers && [...new Set(providers)],
    expiresAt,
  };
}
