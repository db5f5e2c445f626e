import type { Caller } from "@/lib/access/caller";
import type { Config } from "@/lib/infra/config";
import type { ImportRow } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments } from "@/lib/infra/errors";
import { choose, keptOf } from "./choose";
import { compare, type Pair, rekeyed } from "./compare";
import { asDependent, findCredentials, findDependents, findWorkflows } from "./dependents";
import { ImportStore, type StoreDependencies, type Stored } from "./import-store";
import { credentialTypesOf } from "./imported-nodes";
import type { ImportKind } from "./kinds";
import { type Preview, Previews, type Source, viewTool } from "./previews";
import type { Choices, Dependent, ImportSummary, ImportView } from "./schemas";

/** The providers that an organization has added, of either kind. */
export class Imports {
  readonly store: ImportStore;
  readonly previews: Previews;

  constructor(private readonly deps: StoreDependencies & { config: Config }) {
    this.store = new ImportStore(deps);
    this.previews = new Previews(deps, this.store);
  }

  async list({ organizationId }: Caller, page: PageRequest): Promise<Listing<ImportSummary>> {
    const query = { ...pageQuery({ organizationId }, page), omit: { content: true } };
    const rows = await this.deps.database.import.findMany(query);
    const previewIds = await this.previewIds(organizationId);
    return toListing(rows, page, (row) => this.summarize(row, previewIds));
  }

  async get(caller: Caller, providerId: string): Promise<ImportView> {
    return this.view(await this.store.get(caller.organizationId, providerId));
  }

  /** Adds a new provider without a preview. */
  async add(caller: Caller, source: Source, choices: Choices): Promise<ImportView> {
    const { organizationId } = caller;
    const providerId = source.reading.id;
    await this.previews.requireFreeId(organizationId, providerId);
    const [workflow] = await findWorkflows(this.deps, { organizationId, providerId });
    if (workflow) {
      throw invalidArguments(
        `The workflow "${workflow.name}" still names ${workflow.tools[0]}, and would call this ` +
          "API. Choose another id, or import through a preview, which lists all such workflows.",
      );
    }
    const pairs = await compare(undefined, source.reading);
    return this.settle(caller, { ...source, pairs }, choices);
  }

  async apply(caller: Caller, previewId: string, choices: Choices): Promise<ImportView> {
    return this.settle(caller, await this.previews.open(caller, previewId), choices);
  }

  /** Changes its name, and which tools it has under which names and hints. */
  async edit(caller: Caller, providerId: string, choices: Choices): Promise<ImportView> {
    const before = await this.store.get(caller.organizationId, providerId);
    const pairs = before.kept.tools.map(
      (tool): Pair => ({ key: tool.key, before: tool, after: tool, change: "none", changed: [] }),
    );
    const { name = before.kept.name } = choices;
    const kept = { ...before.kept, name, tools: choose(providerId, pairs, choices) };
    const { kind, sourceUrl } = before.row;
    return this.view(await this.store.save(caller, { before, kept, kind, sourceUrl }));
  }

  async dependents(caller: Caller, providerId: string): Promise<Dependent[]> {
    const { row } = await this.store.get(caller.organizationId, providerId);
    const credentials = await findCredentials(this.deps.database, row);
    return [
      ...credentials.map((credential) => asDependent(credential, "Signs in to it")),
      ...(this.store.isHidden(row) ? [] : await findDependents(this.deps, row)),
    ];
  }

  async delete(caller: Caller, providerId: string): Promise<void> {
    const { row } = await this.store.get(caller.organizationId, providerId);
    await this.store.delete(caller, row);
  }

  private async settle(
    caller: Caller,
    preview: Source & Pick<Preview, "pairs" | "before"> & { id?: string },
    choices: Choices,
  ): Promise<ImportView> {
    const { id: previewId, kind, reading, sourceUrl = null, before: stored, pairs } = preview;
    // An admin chose the description, but anyone who runs an MCP server can change what it claims.
    const { acceptHints = kind === "openapi", name = (stored?.kept ?? reading).name } = choices;
    const kept = { ...keptOf(reading, pairs, { ...choices, acceptHints }), name };
    const before = stored && { ...stored, kept: rekeyed(stored.kept, pairs, kept.tools) };
    return this.view(await this.store.save(caller, { before, kept, kind, sourceUrl, previewId }));
  }

  private async view({ row, kept }: Stored): Promise<ImportView> {
    return {
      ...this.summarize(row, await this.previewIds(row.organizationId)),
      credentialTypes: (await credentialTypesOf(this.deps, row, kept)).map(({ id }) => id),
      operations: kept.tools.map(viewTool),
      skipped: kept.skipped,
    };
  }

  private summarize(
    row: Omit<ImportRow, "content">,
    previewIds: Map<string, string>,
  ): ImportSummary {
    const { providerId, name, baseUrl, sourceUrl, toolCount } = row;
    return {
      id: providerId,
      kind: row.kind as ImportKind,
      name,
      baseUrl,
      sourceUrl,
      url: `${this.deps.config.url}/${providerId}/mcp`,
      toolCount,
      importedAt: row.importedAt.toISOString(),
      previewId: previewIds.get(providerId) ?? null,
      isHidden: this.store.isHidden(row),
    };
  }

  /** By provider. */
  private async previewIds(organizationId: string): Promise<Map<string, string>> {
    const query = { where: { organizationId }, select: { id: true, providerId: true } } as const;
    const rows = await this.deps.database.importPreview.findMany(query);
    return new Map(rows.map(({ id, providerId }) => [providerId, id]));
  }
}
