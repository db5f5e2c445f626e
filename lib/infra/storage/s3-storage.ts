import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { Readable } from "node:stream";
import { S3, S3ServiceException } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { describeError, StartupError, UnavailableError } from "@/lib/infra/errors";
import type { Log } from "@/lib/infra/log";
import { MIB } from "@/lib/infra/sizes";
import type { S3Location } from "./s3-url";
import type { ByteRange, Storage } from "./storage";

/** S3's own limits. */
const MIN_PART_BYTES = 5 * MIB;
const MAX_PARTS = 10_000;
const PARTS_AT_ONCE = 2;

/** Stores and deletes one object first, so that a wrong setting stops the start and not an upload. */
export async function openS3Storage(
  location: S3Location,
  maxFileBytes: number,
  log?: Log,
): Promise<Storage> {
  const storage = createS3Storage(location, maxFileBytes, log);
  const key = `check-${randomUUID()}`;
  try {
    await (await storage.write(key, Readable.from([Buffer.from(key)]))).keep();
    await storage.delete(key);
    return storage;
  } catch (error) {
    throw new StartupError(
      `Check PATCHBAY_S3_URL: Patchbay cannot keep files in the bucket "${location.bucket}". ` +
        describeError(error instanceof UnavailableError ? error.cause : error),
    );
  }
}

export function createS3Storage(location: S3Location, maxFileBytes: number, log?: Log): Storage {
  const client = createClient(location, log);
  const Bucket = location.bucket;
  // A folder of its own, since it aborts old uploads there and the bucket may have other users.
  const Prefix = `${location.prefix}files/`;
  const at = (key: string) => ({ Bucket, Key: Prefix + key });
  const partSize = Math.max(MIN_PART_BYTES, Math.ceil(maxFileBytes / MAX_PARTS));

  async function* download(key: string, { start, end }: ByteRange): AsyncGenerator<Uint8Array> {
    const { Body } = await client.getObject({ ...at(key), Range: `bytes=${start}-${end - 1}` });
    yield* Body as Readable;
  }

  return {
    /** An object appears only when its body ends. So a draft is an upload whose end is held back. */
    async write(key, content) {
      const draft = new EventEmitter();
      async function* body(): AsyncGenerator<Uint8Array> {
        yield* content;
        const decided = once(draft, "decided");
        draft.emit("arrived");
        const [isKept] = await decided;
        if (!isKept) throw new Error("The draft was dropped");
      }
      const params = { ...at(key), Body: Readable.from(body(), { objectMode: false }) };
      const arrived = once(draft, "arrived");
      const stored = new Upload({ client, params, partSize, queueSize: PARTS_AT_ONCE }).done();
      await Promise.race([arrived, stored]);
      const decide = async (isKept: boolean): Promise<void> => {
        draft.emit("decided", isKept);
        await stored;
      };
      return { keep: () => decide(true), drop: () => decide(false).catch(() => {}) };
    },

    read: (key, range) => Readable.from(download(key, range), { objectMode: false }),

    async delete(key) {
      await client.deleteObject(at(key));
    },

    /** One page is a thousand, and the next pruning takes the rest. */
    async dropDrafts(untouchedSince) {
      const { Uploads = [] } = await client.listMultipartUploads({ Bucket, Prefix });
      for (const { Key, UploadId, Initiated } of Uploads) {
        if (Initiated && Initiated >= untouchedSince) continue;
        const upload = { Bucket, Key, UploadId };
        const { Parts = [] } = await client.listParts(upload);
        // SeaweedFS does not say when an upload began.
        const touchedAt = Parts.at(-1)?.LastModified ?? Initiated;
        if (touchedAt && touchedAt < untouchedSince) await client.abortMultipartUpload(upload);
      }
    },
  };
}

function createClient({ endpoint, region, credentials }: S3Location, log?: Log): S3 {
  // It is about the SDK's later versions, which an operator cannot install into a bundle.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  // With the SDK's cap of 50, slow downloads would keep every other request waiting.
  const agent = { maxSockets: Number.POSITIVE_INFINITY };
  const client = new S3({
    endpoint,
    region,
    credentials,
    forcePathStyle: endpoint !== undefined,
    // Not every server that speaks S3 knows Amazon's newer checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: {
      connectionTimeout: 5000,
      socketTimeout: 60_000,
      httpAgent: agent,
      httpsAgent: agent,
    },
  });
  client.middlewareStack.add(
    (next) => (request) => next(request).catch((error) => Promise.reject(explain(error, log))),
    { step: "initialize" },
  );
  return client;
}

/** Keeps only the words: the SDK's error carries the signed request, and so a session token. */
function explain(error: Error, log?: Log): Error {
  const cause = new Error(`S3 failed with ${error.name}: ${describeError(error)}`);
  const status = error instanceof S3ServiceException ? error.$metadata.httpStatusCode : undefined;
  // Amazon asks to slow down with a 503, and other servers with a 429.
  if (status !== undefined && status < 500 && status !== 429) return cause;
  log?.warn({ reason: cause.message }, "The file storage is away");
  const message = "Patchbay cannot use its file storage at the moment. Try again in a few seconds.";
  return new UnavailableError(message, { cause });
}
