import { Readable } from "node:stream";
import type { Caller } from "@/lib/access/caller";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Config } from "@/lib/infra/config";
import type { Coordination } from "@/lib/infra/coordination/coordination";
import type { Database, FileRow } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { isFullDisk } from "@/lib/infra/full-disk";
import { newId } from "@/lib/infra/ids";
import type { Log } from "@/lib/infra/log";
import type { ByteRange, Draft, Storage } from "@/lib/infra/storage/storage";
import type { NewFile, StoredFile, UploadLink } from "@/lib/nodes/files";
import { Allowance, type Usage, usageOf } from "./allowance";
import { type FileLinks, LINK_LIFETIME_MS, type LinkHolder } from "./links";
import { labelFile } from "./naming";
import { fileReference } from "./reference";
import { listedFor, mayDelete, mayUse } from "./visibility";

const DAY_MS = 24 * 3_600_000;
const ROWS_PER_PRUNE = 200;

interface Dependencies {
  config: Config;
  database: Database;
  audit: AuditLog;
  log: Log;
  coordination: Pick<Coordination, "lock">;
  storage: Storage;
  links: FileLinks;
}

/** Whom a new file belongs to. */
export interface FileOwner {
  caller: Caller;
  /** It came from a private credential, so it is for the person behind the caller alone. */
  isPrivate?: boolean;
}

type Contents = Pick<NewFile, "content" | "size">;
type Turn = (keep: () => Promise<FileRow>) => Promise<FileRow>;

export class Files {
  readonly links: FileLinks;
  private readonly allowance: Allowance;

  constructor(private readonly deps: Dependencies) {
    this.links = deps.links;
    this.allowance = new Allowance(deps.config);
  }

  async save(owner: FileOwner, file: NewFile): Promise<FileRow> {
    const row = await this.reserve(owner, file);
    try {
      // Nobody else knows of the row, so a result that was paid for need not depend on Redis.
      return await this.write(row, file, (keep) => keep()).catch(this.explainFullDisk);
    } catch (error) {
      // The first error is the one to report, and an empty row expires.
      await this.discard(row).catch(() => {});
      throw error;
    }
  }

  /** Makes a file that has no bytes yet. It expires with its link unless it is filled. */
  async createUploadLink(owner: FileOwner, file: Omit<NewFile, "content">): Promise<UploadLink> {
    const row = await this.reserve(owner, file);
    return {
      file: fileReference(row.id),
      name: row.name,
      uploadUrl: this.links.sign("uploads", row, owner.caller),
      expiresAt: row.expiresAt.toISOString(),
    };
  }

  /** Of several that fill one file at once, the first to end has its bytes kept. */
  async fill(row: FileRow, contents: Contents): Promise<FileRow> {
    const inTurn: Turn = (keep) => this.deps.coordination.lock.hold(`file ${row.id}`, keep);
    return this.write(row, contents, inTurn).catch(this.explainFullDisk);
  }

  /** A file that the caller may not use looks like one that does not exist. */
  async find(caller: Caller, id: string): Promise<FileRow> {
    const row = await this.findLinked(id);
    if (!mayUse(caller, row)) throw noSuchFile();
    return row;
  }

  /** For whoever has shown a valid link to it. It may have no bytes yet. */
  async findLinked(id: string): Promise<FileRow> {
    const row = await this.deps.database.file.findFirst({ where: { id, ...current() } });
    if (!row) throw noSuchFile();
    return row;
  }

  async list(caller: Caller, page: PageRequest): Promise<Listing<FileRow>> {
    const where = { ...current(), ...listedFor(caller), size: { not: null } };
    const rows = await this.deps.database.file.findMany(pageQuery(where, page));
    return toListing(rows, page, (row) => row);
  }

  usage({ organizationId }: Caller): Promise<Usage> {
    return usageOf(this.deps.database, organizationId);
  }

  /** Call it before paying for a file. */
  async requireSpareRoom(caller: Caller): Promise<void> {
    this.allowance.requireSpareRoom(await this.usage(caller));
  }

  read(row: FileRow, range: ByteRange = { start: 0, end: Number(row.size) }): Readable {
    return range.end > range.start ? this.deps.storage.read(row.id, range) : Readable.from([]);
  }

  /** Answers with the file as it was. */
  async delete(caller: Caller, id: string): Promise<FileRow> {
    const { audit, database } = this.deps;
    const row = await this.find(caller, id);
    if (!mayDelete(caller, row)) {
      throw new PatchbayError("forbidden", "Only an admin can delete someone else's file.");
    }
    await database.$transaction(async (transaction) => {
      // Expired first, so that an upload which ends now is not kept with no row.
      await transaction.file.updateMany({ where: { id }, data: { expiresAt: new Date(0) } });
      if (row.userId === caller.userId) return;
      const detail = `Made by ${row.callerName}.`;
      await audit.record(transaction, caller, { action: "file.deleted", target: row, detail });
    });
    await this.discard(row);
    return row;
  }

  /** The bytes go first, so that a failure leaves a row from which to try again. */
  async discard({ id }: Pick<FileRow, "id">): Promise<void> {
    await this.deps.storage.delete(id);
    await this.deps.database.file.deleteMany({ where: { id } });
  }

  /** Deletes the files that have expired, or whose organization is gone. */
  async prune(): Promise<void> {
    const { database, log, storage } = this.deps;
    const where = { OR: [{ expiresAt: { lte: new Date() } }, { organizationId: null }] };
    for (let cursor: string | undefined, hasMore = true; hasMore; ) {
      const page = pageQuery(where, { limit: ROWS_PER_PRUNE, cursor });
      const rows = await database.file.findMany({ ...page, select: { id: true } });
      for (const row of rows) {
        // One that cannot be deleted must not keep the rest.
        await this.discard(row).catch((err) => log.error({ err }, "A file could not be deleted"));
      }
      cursor = rows.at(-1)?.id;
      hasMore = rows.length > ROWS_PER_PRUNE;
    }
    await storage.dropDrafts(new Date(Date.now() - DAY_MS));
  }

  /** Its link works for as long as `holder` has access, and a day at most. */
  describe(row: FileRow, holder: LinkHolder): StoredFile {
    return {
      file: fileReference(row.id),
      name: row.name,
      mediaType: row.mediaType,
      size: Number(row.size),
      url: this.links.sign("downloads", row, holder),
      expiresAt: row.expiresAt.toISOString(),
    };
  }

  private async reserve(
    { caller, isPrivate }: FileOwner,
    file: Omit<NewFile, "content">,
  ): Promise<FileRow> {
    const { organizationId, userId } = caller;
    this.allowance.requireRoom(await this.usage(caller), file.size ?? 0);
    const data = {
      ...labelFile(file),
      id: newId(),
      organizationId,
      callerKind: caller.kind,
      callerId: caller.id,
      callerName: caller.name,
      userId,
      privateToId: isPrivate ? userId : null,
      expiresAt: new Date(Date.now() + LINK_LIFETIME_MS),
    };
    return this.deps.database.file.create({ data }).catch(this.explainFullDisk);
  }

  private async write(
    row: FileRow,
    { content, size = 0 }: Contents,
    inTurn: Turn,
  ): Promise<FileRow> {
    const { database, storage } = this.deps;
    const { id, organizationId } = row;
    if (!organizationId) throw noSuchFile();
    if (row.size !== null) throw alreadyUploaded();
    const usage = await usageOf(database, organizationId);
    this.allowance.requireFit(size, usage.bytes + size);

    const count = { bytes: 0 };
    const chunks = this.allowance.meter(organizationId, usage, chunksOf(content), count);
    const draft = await storage.write(id, chunks);
    const keep = (): Promise<FileRow> => this.keep(id, organizationId, draft, count.bytes);
    return inTurn(keep).finally(() => draft.drop());
  }

  /** The bytes go first. If the process dies then, the row stays empty, expires and takes them along. */
  private async keep(
    id: string,
    organizationId: string,
    draft: Draft,
    size: number,
  ): Promise<FileRow> {
    const { config, database, storage } = this.deps;
    const row = await this.findLinked(id);
    if (row.size !== null) throw alreadyUploaded();
    await draft.keep();
    const data = { size, expiresAt: new Date(Date.now() + config.fileDays * DAY_MS) };
    try {
      await database.$transaction(async (transaction) => {
        await this.allowance.confirm(transaction, organizationId, size);
        const filled = await transaction.file.updateMany({ where: { id, ...current() }, data });
        if (filled.count === 0) throw noSuchFile();
      });
    } catch (error) {
      // After any other error, the commit may have gone through.
      if (error instanceof PatchbayError) await storage.delete(id);
      throw error;
    }
    return { ...row, ...data, size: BigInt(size) };
  }

  private readonly explainFullDisk = (error: unknown): never => {
    if (error instanceof PatchbayError || !isFullDisk(error)) throw error;
    this.deps.log.error({ err: error }, "The data folder's disk is full");
    throw new PatchbayError(
      "too_large",
      "Patchbay's disk is full, so the file was not stored. Delete some files, or have the " +
        "operator free space in PATCHBAY_DATA_DIR.",
    );
  };
}

/** The files that exist, as a query. The rest wait to be pruned. */
function current(): { organizationId: { not: null }; expiresAt: { gt: Date } } {
  return { organizationId: { not: null }, expiresAt: { gt: new Date() } };
}

export function noSuchFile(): PatchbayError {
  return new PatchbayError(
    "not_found",
    "There is no such file among those that you may use. It may have expired or been deleted. " +
      "If someone else made it, ask them for its download link.",
  );
}

/** A file has no size until its upload has ended. */
export function requireUploaded(row: FileRow): FileRow {
  if (row.size !== null) return row;
  throw invalidArguments(
    `"${row.name}" has not been uploaded yet. Send it to its upload link first.`,
  );
}

function alreadyUploaded(): PatchbayError {
  return new PatchbayError(
    "forbidden",
    "This file has already been uploaded, and its link works once. Ask for a new upload link.",
  );
}

export function chunksOf(content: NewFile["content"]): AsyncIterable<Uint8Array> {
  if (typeof content === "string") return Readable.from([Buffer.from(content)]);
  return content instanceof Uint8Array ? Readable.from([content]) : content;
}
