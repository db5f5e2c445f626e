import { identifier, invalidArguments, PatchbayError, percentEncode, Type } from "@/lib/nodes";
import { type Account, BUCKET_PATTERN, endpointOf } from "./credential";

const MAX_KEY_BYTES = 1024;
/** AWS's certificate covers one label, so a name with a dot goes in the path. */
const HOST_LABEL = /^[a-z0-9][a-z0-9-]{1,61}[a-z0-9]$/;

export interface Place {
  bucket?: string;
  key?: string;
  query?: Record<string, string | number | undefined>;
}

export const bucketField = identifier({
  title: "Bucket",
  description: "A bucket's name, as s3_list_buckets gives it.",
  pattern: BUCKET_PATTERN,
});

export const objectFields = {
  bucket: bucketField,
  // It has no pattern, so spaces at its ends are kept.
  key: Type.String({
    title: "Key",
    description: "The object's exact, whole name, such as reports/2026/march.pdf.",
    minLength: 1,
  }),
};

export const objectAddress = Type.Object({ bucket: Type.String(), key: Type.String() });

export function bucketName(typed: string): string {
  return typed.replace(/^s3:\/\/|\/$/g, "");
}

export function urlOf(account: Account, { bucket, key, query = {} }: Place): URL {
  const url = endpointOf(account);
  const segments = [url.pathname.replace(/\/+$/, "")];
  if (bucket) {
    const name = allowedBucket(account, bucketName(bucket));
    if (!account.endpoint && HOST_LABEL.test(name)) url.hostname = `${name}.${url.hostname}`;
    else segments.push(name);
  }
  if (key) segments.push(...segmentsOf(account, key).map(encode));
  url.pathname = segments.join("/");
  url.search = Object.entries(query)
    .flatMap(([name, value]) => (value ? `${name}=${encode(String(value))}` : []))
    .join("&");
  return url;
}

function allowedBucket({ bucket }: Account, name: string): string {
  if (!bucket || bucketName(bucket) === name) return name;
  throw new PatchbayError(
    "forbidden",
    `This credential is limited to the bucket ${bucketName(bucket)}.`,
  );
}

/** Refuses a key that would reach another object than the one it names. */
function segmentsOf({ endpoint }: Account, key: string): string[] {
  const segments = key.split("/");
  if (Buffer.byteLength(key) > MAX_KEY_BYTES) {
    throw invalidArguments(`"key" is longer than ${MAX_KEY_BYTES} bytes.`);
  }
  if (segments.includes(".") || segments.includes("..")) {
    throw invalidArguments('"key" cannot have . or .. between slashes: a URL cannot carry them.');
  }
  if (endpoint && /^\/|\/\/|\/$|\\/.test(key)) {
    throw invalidArguments(
      '"key" cannot start or end with / or hold // or \\ here. Servers other than AWS may read it as another key.',
    );
  }
  return segments;
}

/** As a signature spells it, so that the server has nothing to spell differently. */
function encode(text: string): string {
  if (/\p{Surrogate}/u.test(text))
    throw invalidArguments("A key or prefix holds half of a Unicode character.");
  return percentEncode(text);
}
