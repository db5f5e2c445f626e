import type { Caller } from "@/lib/access/caller";
import { lockOrganization } from "@/lib/access/organization-lock";
import { isOfType } from "@/lib/credentials/credentials";
import type { ImportPreviewRow } from "@/lib/infra/database/database";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { CredentialType } from "@/lib/nodes/credential-type";
import { hintsFor, keptOf } from "./choose";
import { compare, isSame, type Pair, rekeyed } from "./compare";
import { type KeptTool, pack, unpack } from "./content";
import type { ImportedTool, Reading } from "./definition";
import { asDependent, findCredentials, findDependents } from "./dependents";
import type { ImportStore, StoreDependencies, Stored } from "./import-store";
import { credentialTypesOf, tokenUrlsOf } from "./imported-nodes";
import type { ImportKind } from "./kinds";
import { MAX_NEW_PREVIEWS, requireRoom } from "./limits";
import { requireFreeId } from "./provider-id";
import type { Comparison, Dependent, ImportedToolView, PreviewView } from "./schemas";
import { type Succession, successionOf } from "./succession";

/** A reading, and where it came from. */
export interface Source {
  kind: ImportKind;
  reading: Reading;
  sourceUrl?: string | null;
}

export interface Preview extends Source {
  id: string;
  organizationId: string;
  before?: Stored;
  pairs: Pair[];
}

/**
 * Readings that wait for an admin: a first import, an import again, or what an MCP server has
 * changed. The reading itself is stored, so what is applied is what was shown.
 */
export class Previews {
  constructor(
    private readonly deps: StoreDependencies,
    private readonly store: ImportStore,
  ) {}

  async create(caller: Caller, source: Source): Promise<PreviewView> {
    const preview = await this.compare(caller.organizationId, source);
    await this.keep(preview);
    return this.describe(preview);
  }

  /**
   * For a source that Patchbay reads by itself. A difference waits for review, under the same id
   * for as long as it stays the same. Answers with that id, if there is one.
   */
  async offer(organizationId: string, source: Source): Promise<string | undefined> {
    const { importPreview } = this.deps.database;
    const preview = await this.compare(organizationId, source);
    const { before, reading, pairs } = preview;
    if (!before) return undefined;
    const where = { organizationId, providerId: reading.id };
    const waiting = await importPreview.findFirst({ where });
    const earlier = waiting && (await unpack<Reading>(waiting));
    // An admin is moving it to another address, which this reading knows nothing of.
    if (earlier && earlier.baseUrl !== reading.baseUrl) return waiting.id;

    const differs =
      pairs.some(({ change }) => change !== "none") ||
      !isSame(before.kept.signIns, reading.signIns);
    if (!differs) {
      if (waiting) await importPreview.deleteMany({ where: { id: waiting.id } });
      return undefined;
    }
    if (waiting && isSame(earlier, reading)) return waiting.id;
    await this.keep(preview);
    return preview.id;
  }

  async view(caller: Caller, id: string): Promise<PreviewView> {
    return this.describe(await this.open(caller, id));
  }

  /** One operation in full, as it is kept and as it was read. */
  async viewOperation(caller: Caller, id: string, key: string): Promise<Comparison> {
    const pair = (await this.open(caller, id)).pairs.find((candidate) => candidate.key === key);
    if (!pair) throw new PatchbayError("not_found", "This preview has no operation with that key.");
    return { before: versionOf(pair.before), after: versionOf(pair.after) };
  }

  async discard(caller: Caller, id: string): Promise<void> {
    const where = { id, organizationId: caller.organizationId };
    const { count } = await this.deps.database.importPreview.deleteMany({ where });
    if (count === 0) throw notFound();
  }

  async open({ organizationId }: Caller, id: string): Promise<Preview> {
    const row = await this.deps.database.importPreview.findFirst({ where: { id, organizationId } });
    if (!row) throw notFound();
    const { kind, sourceUrl } = row as ImportPreviewRow & Pick<Source, "kind">;
    const reading = await unpack<Reading>(row);
    return { ...(await this.compare(organizationId, { kind, sourceUrl, reading })), id };
  }

  /** Refuses an id that a new provider could not have. */
  async requireFreeId(organizationId: string, providerId: string): Promise<void> {
    const { database, catalog } = this.deps;
    const query = { where: { organizationId }, select: { providerId: true } } as const;
    const imported = (await database.import.findMany(query)).map((row) => row.providerId);
    requireFreeId(providerId, catalog, imported);
  }

  private async compare(organizationId: string, source: Source): Promise<Preview> {
    const { kind, reading } = source;
    const before = await this.store.find(organizationId, reading.id);
    if (!before) await this.requireFreeId(organizationId, reading.id);
    else if (before.row.kind !== kind) {
      throw invalidArguments(`"${reading.id}" is another kind of import. Choose another id.`);
    }
    const pairs = await compare(before?.kept, reading);
    return { ...source, id: newId(), organizationId, before, pairs };
  }

  private async keep({ id, organizationId, kind, sourceUrl, reading }: Preview): Promise<void> {
    const { content, bytes } = await pack(reading);
    requireRoom([{ toolCount: 0, bytes }]);
    const where = { organizationId, providerId: reading.id };
    const select = { id: true, providerId: true } as const;
    await this.deps.database.$transaction(async (transaction) => {
      const { importPreview } = transaction;
      await lockOrganization(transaction, organizationId);
      await importPreview.deleteMany({ where });
      await importPreview.create({ data: { ...where, id, kind, sourceUrl, content }, select });
      const imported = await transaction.import.findMany({ where: { organizationId }, select });
      const surplus = await importPreview.findMany({
        where: { organizationId, providerId: { notIn: imported.map((row) => row.providerId) } },
        orderBy: { id: "desc" },
        skip: MAX_NEW_PREVIEWS,
        select,
      });
      await importPreview.deleteMany({ where: { id: { in: surplus.map((row) => row.id) } } });
    });
  }

  private async describe(preview: Preview): Promise<PreviewView> {
    const { id, kind, reading, before, pairs } = preview;
    const accepted = keptOf(reading, pairs, { acceptHints: true });
    const tools = new Map(
      [...(before?.kept.tools ?? []), ...accepted.tools].map((one) => [one.key, one]),
    );
    const operations = pairs.map(({ key, change, changed, before: had, after }) => ({
      ...viewTool(tools.get(key) as KeptTool),
      change,
      changed,
      hintsUnlessAccepted: after ? hintsFor(had, after, false) : (had?.choice.hints ?? {}),
    }));
    const kept = before?.kept ?? reading;
    const formerBaseUrl = kept.baseUrl === reading.baseUrl ? null : kept.baseUrl;
    const touched = operations.filter(
      ({ change, taken }) => formerBaseUrl || (taken && change !== "none"),
    );
    const names = new Set(touched.map(({ action }) => `${reading.id}_${action}`));
    const succession = successionOf(
      before && rekeyed(before.kept, pairs, accepted.tools),
      accepted,
    );
    const types = await credentialTypesOf(this.deps, before?.row ?? preview, reading);
    return {
      id,
      providerId: reading.id,
      kind,
      name: kept.name,
      baseUrl: reading.baseUrl,
      isNew: !before?.kept.tools.length,
      formerBaseUrl,
      tokenUrls: [...new Set(types.flatMap(tokenUrlsOf))],
      signInsChanged: !isSame(kept.signIns, reading.signIns),
      operations,
      skipped: reading.skipped,
      touches: [
        ...(await this.findMoved(preview, types)),
        ...(await this.findTouched(preview, names, succession)),
      ],
    };
  }

  private async findTouched(
    preview: Preview,
    names: Set<string>,
    succession: Succession,
  ): Promise<Dependent[]> {
    const { organizationId, reading } = preview;
    const all = await findDependents(
      this.deps,
      { organizationId, providerId: reading.id },
      succession,
    );
    return all.flatMap((dependent) => {
      const tools = dependent.tools.filter((name) => names.has(name));
      const isTouched = dependent.tools.length > 0 ? tools.length > 0 : names.size > 0;
      return isTouched ? [{ ...dependent, tools }] : [];
    });
  }

  private async findMoved({ before }: Preview, types: CredentialType[]): Promise<Dependent[]> {
    if (!before) return [];
    return (await findCredentials(this.deps.database, before.row))
      .filter((credential) => !types.some((type) => isOfType(credential, type)))
      .map((credential) =>
        asDependent(credential, "Stops working until its secret is entered again"),
      );
  }
}

export function viewTool({ key, title, hints, choice }: KeptTool): ImportedToolView {
  return { key, title, ...choice, suggestedHints: hints };
}

function versionOf(tool: ImportedTool | undefined): Comparison["before"] {
  if (!tool) return null;
  const { title, description, hints, input, binding } = tool;
  return { title, description, hints, input, request: binding };
}

function notFound(): PatchbayError {
  return new PatchbayError(
    "not_found",
    "There is no preview with that id. It was applied, discarded or replaced by a later one.",
  );
}
