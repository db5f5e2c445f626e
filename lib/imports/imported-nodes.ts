import { hash } from "node:crypto";
import type { Catalog } from "@/lib/catalog/catalog";
import type { NodeSource } from "@/lib/catalog/catalogs";
import type { Database, ImportRow } from "@/lib/infra/database/database";
import type { Log } from "@/lib/infra/log";
import type { CredentialType } from "@/lib/nodes/credential-type";
import type { ToolNode } from "@/lib/nodes/provider";
import { type Kept, unpack } from "./content";
import type { Definition } from "./definition";
import { type ImportKind, NODE_MAKERS, type NodeDependencies } from "./kinds";

type Identity = Pick<ImportRow, "id" | "kind">;

/** Puts an organization's imported providers in its catalogue. */
export class ImportedNodes implements NodeSource {
  constructor(private readonly deps: NodeDependencies & { database: Database; log: Log }) {}

  async version(organizationId: string): Promise<string> {
    const rows = await this.list(organizationId);
    return rows.map(({ id, revision }) => `${id}/${revision}`).join();
  }

  async size(organizationId: string): Promise<number> {
    return (await this.list(organizationId)).reduce((sum, { bytes }) => sum + bytes, 0);
  }

  async nodes(organizationId: string, below: Catalog): Promise<ToolNode[]> {
    const nodes: ToolNode[][] = [];
    for (const { id, providerId } of await this.list(organizationId)) {
      if (below.provider(providerId)) continue;
      const row = await this.deps.database.import.findUnique({ where: { id } });
      try {
        if (row) nodes.push(await nodesOf(this.deps, row, definitionOf(await unpack(row))));
      } catch (error) {
        this.deps.log.error({ err: error, providerId }, "An imported provider could not be loaded");
      }
    }
    return nodes.flat();
  }

  private list(
    organizationId: string,
  ): Promise<Pick<ImportRow, "id" | "providerId" | "revision" | "bytes">[]> {
    return this.deps.database.import.findMany({
      where: { organizationId },
      select: { id: true, providerId: true, revision: true, bytes: true },
      orderBy: { providerId: "asc" },
    });
  }
}

/** The tools that are taken, with the names and hints that were chosen. */
export function definitionOf({ skipped: _, tools, ...provider }: Kept): Definition {
  const chosen = tools.flatMap(({ choice: { taken, action, hints }, ...tool }) =>
    taken ? [{ ...tool, action, hints }] : [],
  );
  return { ...provider, tools: chosen };
}

/** The types that the import would have with this definition. */
export async function credentialTypesOf(
  deps: NodeDependencies,
  row: Identity,
  definition: Definition,
): Promise<CredentialType[]> {
  const [node] = await nodesOf(deps, row, { ...definition, tools: definition.tools.slice(0, 1) });
  return node?.provider.credentials ?? [];
}

export function tokenUrlsOf({ oauth }: CredentialType): string[] {
  return [oauth?.vendor.tokenUrl, oauth?.vendor.refreshUrl].filter((url) => url !== undefined);
}

/** How the `boundTo` of each of the import's credentials begins. */
export function bindingPrefix({ id }: Pick<ImportRow, "id">): string {
  return `${id}/`;
}

async function nodesOf(
  deps: NodeDependencies,
  row: Identity,
  definition: Definition,
): Promise<ToolNode[]> {
  const makeNodes = await NODE_MAKERS[row.kind as ImportKind]?.(deps);
  if (!makeNodes) throw new Error(`There is no kind of import "${row.kind}"`);
  const nodes = makeNodes(definition as Definition<never, never>);
  const provider = nodes[0]?.provider;
  if (!provider) return [];

  provider.importedFrom = row.kind;
  for (const type of provider.credentials) {
    // Every address that a secret of this type is sent to.
    const addresses = [definition.baseUrl, ...tokenUrlsOf(type)].join(" ");
    type.boundTo = bindingPrefix(row) + hash("sha256", addresses, "base64url");
  }
  return nodes;
}
