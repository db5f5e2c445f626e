import type { Catalog } from "@/lib/catalog/catalog";
import { invalidArguments } from "@/lib/infra/errors";

const MAX_ID_LENGTH = 20;
export const SNAKE_CASE = /^[a-z0-9]+(_[a-z0-9]+)*$/;

/** The first segment of each path that Patchbay serves, where a provider's id could be the same. */
const ROUTE_NAMES = `
  account api approvals apps audit authorize catalogue connect consent credentials downloads files
  history hooks imports invite keys livez logos mcp members metrics new readyz register revoke servers
  settings setup token toolsets uploads workflows`
  .trim()
  .split(/\s+/);

/** Providers that are in no catalogue until they are used. */
const OWN_PROVIDERS = ["system", "workflow"];

/** As people type it. */
export function readProviderId(typed: string): string {
  const id = typed.trim().toLowerCase();
  if (SNAKE_CASE.test(id) && /^[a-z]/.test(id) && id.length <= MAX_ID_LENGTH) return id;
  throw invalidArguments(
    `"id" must begin with a letter and have at most ${MAX_ID_LENGTH} letters, digits and single ` +
      "underscores, such as billing or crm_v2.",
  );
}

/** Refuses an id for a new provider, unless all that is named after it would be its alone. */
export function requireFreeId(id: string, builtIn: Catalog, imported: string[]): void {
  const taken = [
    ...new Set(builtIn.layers.flat().map(({ provider }) => provider.id)),
    ...OWN_PROVIDERS,
  ];
  if (taken.includes(id)) throw refusal(id, "is the id of a built-in provider");
  if (ROUTE_NAMES.includes(id)) throw refusal(id, "is reserved for a path that Patchbay serves");
  if (imported.includes(id)) {
    throw refusal(id, "is the id of a provider that is already imported");
  }
  const near = [...taken, ...imported].find(
    (other) => id.startsWith(`${other}_`) || other.startsWith(`${id}_`),
  );
  if (near) {
    throw refusal(id, `could give its tools or credential types the names of those of ${near}`);
  }
}

function refusal(id: string, problem: string): Error {
  return invalidArguments(`"${id}" ${problem}. Choose another id.`);
}

/** No other provider's id begins the same, so a name shows whose tool it is. */
export function isToolOf(providerId: string, name: string | undefined): name is string {
  return name?.startsWith(`${providerId}_`) ?? false;
}
