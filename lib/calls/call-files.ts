import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Scrubber } from "@/lib/credentials/scrubber";
import { chunksOf, requireUploaded } from "@/lib/files/files";
import { labelFile } from "@/lib/files/naming";
import { parseFileReference } from "@/lib/files/reference";
import type { FileRow } from "@/lib/infra/database/database";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { ID_PATTERN } from "@/lib/infra/ids";
import { looksPublic } from "@/lib/infra/outbound/address-guard";
import { describeSize } from "@/lib/infra/sizes";
import type { ByteRange } from "@/lib/infra/storage/storage";
import { forRequestOf } from "@/lib/infra/telemetry/scope";
import type { CallContext } from "@/lib/nodes/call-context";
import type {
  FileLimits,
  InputFile,
  NewFile,
  NodeFiles,
  StoredFile,
  UploadLink,
} from "@/lib/nodes/files";
import { Page, unknownCursor } from "@/lib/nodes/paging";
import type { Call, CallServices } from "./call";
import { fetchableUrl, fetchFile, findStored, ownLink } from "./fetch-file";

/** A transfer of at least 2 Mbit/s never meets the deadline, and a stalled one still does. */
const BYTES_PER_EXTRA_MS = 250;
const CURSOR = new RegExp(`^${ID_PATTERN}$`);

/** The files of one run of a node, as its caller may use them. */
export class CallFiles implements NodeFiles {
  /** Fetched from a URL for this run alone. */
  private readonly borrowed: FileRow[] = [];

  constructor(
    private readonly services: CallServices,
    private readonly call: Call,
    private readonly context: () => CallContext,
  ) {}

  async open(source: string, limits: FileLimits = {}): Promise<InputFile> {
    const row = await this.locate(source, limits);
    return this.view(row, { start: 0, end: Number(row.size) });
  }

  async save(file: NewFile): Promise<StoredFile> {
    const row = await this.store(file);
    this.call.saved?.push(row);
    return this.services.files.describe(row, this.call.caller);
  }

  async publicUrl(source: string, limits: FileLimits = {}): Promise<string> {
    const { config, files } = this.services;
    const isOurs = parseFileReference(source) ?? ownLink(this.services, source);
    // The vendor's request would carry whatever is in the address, as ours would.
    if (!isOurs) return fetchableUrl(this.services, this.call, this.context(), source).href;

    const row = await this.locate(source, limits);
    if (looksPublic(new URL(config.url).hostname)) return files.describe(row, this.call.caller).url;
    throw new PatchbayError(
      "invalid_arguments",
      `${this.context().vendor} fetches the file itself, and cannot reach Patchbay at ` +
        `${config.url}. Give a public HTTPS URL as the file, or have the operator set ` +
        "PATCHBAY_URL to a public address.",
    );
  }

  async importUrl(url: string, name?: string): Promise<StoredFile> {
    if (parseFileReference(url) ?? ownLink(this.services, url)) {
      const { stream, ...file } = await this.open(url);
      return this.save({ ...file, name: name ?? file.name, content: stream() });
    }
    const file = await this.fetch(url);
    return this.save({ ...file, name: name ?? file.name });
  }

  createUploadLink(file: Omit<NewFile, "content">): Promise<UploadLink> {
    return this.services.files.createUploadLink(this.call, file);
  }

  async list(page: { limit: number; cursor?: string }): Promise<Page<StoredFile>> {
    if (page.cursor && !CURSOR.test(page.cursor)) throw unknownCursor();
    const { files } = this.services;
    const { items, nextCursor } = await files.list(this.call.caller, page);
    return new Page(
      items.map((row) => files.describe(this.touch(row), this.call.caller)),
      nextCursor,
    );
  }

  async delete(reference: string): Promise<string> {
    const id = parseFileReference(reference);
    if (!id) throw invalidArguments('"file" must be a reference such as file:<id>.');
    return this.touch(await this.services.files.delete(this.call.caller, id).catch(asArgument))
      .name;
  }

  /** Never rejects: a file that is left behind expires. */
  release(): void {
    for (const row of this.borrowed) this.services.files.discard(row).catch(() => {});
  }

  private async locate(source: string, limits: FileLimits): Promise<FileRow> {
    const row = requireUploaded(this.touch(await this.find(source, limits).catch(asArgument)));
    this.requireSize(row.name, Number(row.size), limits);
    const { mediaTypes } = limits;
    if (mediaTypes && !mediaTypes.some((type) => row.mediaType.startsWith(type))) {
      const accepted = mediaTypes.map((type) => type.replace(/\/$/, "/*")).join(", ");
      const problem = `"${row.name}" is ${row.mediaType}, and this tool takes ${accepted}.`;
      throw new PatchbayError("invalid_arguments", problem);
    }
    return row;
  }

  private async find(source: string, limits: FileLimits): Promise<FileRow> {
    const stored = await findStored(this.services, this.call.caller, source);
    if (stored) return stored;

    const file = await this.fetch(source);
    this.requireSize(file.name, file.size ?? 0, limits);
    const row = await this.store({ ...file, content: upTo(limits, file) });
    this.borrowed.push(row);
    return row;
  }

  /** What a call says of a private file is as private, in history and in the files that it makes. */
  private touch(row: FileRow): FileRow {
    if (row.privateToId !== null) this.call.isPrivate = true;
    return row;
  }

  private fetch(source: string): Promise<NewFile> {
    return fetchFile(this.services, this.call, this.context(), source);
  }

  private requireSize(name: string, size: number, { maxBytes = Infinity }: FileLimits): void {
    if (size <= maxBytes) return;
    throw new PatchbayError(
      "too_large",
      `"${name}" is ${describeSize(size)}, and this tool takes up to ${describeSize(maxBytes)}.`,
    );
  }

  private store(file: NewFile): Promise<FileRow> {
    const { scrubber } = this.call;
    const content = this.earningTime(() => withoutSecrets(chunksOf(file.content), scrubber));
    const label = labelFile({
      name: scrubber.text(file.name),
      mediaType: file.mediaType && scrubber.text(file.mediaType),
      content: file.content,
    });
    const { call, services } = this;
    return forRequestOf(call, () =>
      services.files.save(call, { ...label, size: file.size, content }),
    );
  }

  private view(row: FileRow, { start, end }: ByteRange): InputFile {
    const stream = (): Readable => {
      const open = (): Readable => this.services.files.read(row, { start, end });
      return Readable.from(this.earningTime(open), { objectMode: false });
    };
    return {
      name: row.name,
      mediaType: row.mediaType,
      size: end - start,
      stream,
      slice: (from, to) =>
        this.view(row, { start: Math.min(start + from, end), end: Math.min(start + to, end) }),
      bytes: () => buffer(stream()),
    };
  }

  /** The chunks are opened only once they are read, so that nothing is left open unread. */
  private async *earningTime(open: () => AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const { deadline, signal } = this.context();
    for await (const chunk of open()) {
      signal.throwIfAborted();
      // Time is not saved up, or a stall after a gigabyte would hold its slot for an hour.
      const earned = deadline.at + chunk.length / BYTES_PER_EXTRA_MS;
      const latest = performance.now() + this.services.config.callTimeoutMs;
      deadline.at = Math.max(deadline.at, Math.min(earned, latest));
      yield chunk;
    }
  }
}

/** To a client, `not_found` means that the tool does not exist. */
function asArgument(error: unknown): never {
  const isMissing = error instanceof PatchbayError && error.code === "not_found";
  throw isMissing ? invalidArguments(error.message) : error;
}

/** A server need not say how large a file is, so its download stops once it is too large. */
async function* upTo(
  { maxBytes = Infinity }: FileLimits,
  { name, content }: NewFile,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunksOf(content)) {
    size += chunk.length;
    if (size > maxBytes) {
      const problem = `"${name}" is larger than the ${describeSize(maxBytes)} that this tool takes.`;
      throw new PatchbayError("too_large", problem);
    }
    yield chunk;
  }
}

/** Bytes cannot be scrubbed without corrupting them, so a file with a secret is not kept. */
async function* withoutSecrets(
  chunks: AsyncIterable<Uint8Array>,
  scrubber: Scrubber,
): AsyncGenerator<Uint8Array> {
  const holdsSecret = scrubber.watch();
  for await (const chunk of chunks) {
    if (holdsSecret(chunk)) {
      const problem = "The file holds this call's own credential, so it was not stored.";
      throw new PatchbayError("forbidden", problem);
    }
    yield chunk;
  }
}
