import { buffer } from "node:stream/consumers";
import type { Config } from "@/lib/infra/config";
import { describeError } from "@/lib/infra/errors";
import { reachStorage } from "@/lib/infra/storage/open-storage";
import { failed, ok, type Verdict, warning } from "./finding";

const TIMEOUT_MS = 5000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/;

export async function checkRedis(url: string): Promise<Verdict> {
  const { connectClient, createClient } = await import("@/lib/infra/redis/client");
  const timeouts = { connectTimeout: TIMEOUT_MS, commandTimeout: TIMEOUT_MS };
  const redis = createClient(url, { ...timeouts, lazyConnect: true, retryStrategy: null });
  try {
    await connectClient(redis);
    // Hosted services often forbid CONFIG, and INFO has the same facts.
    const info = await redis.info();
    if (/^role:slave/m.test(info)) return failed("It is a replica.", "Use the primary's address.");
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
    if (policy === "noeviction") return ok("It answers, and evicts nothing.");
    const fix = "Set maxmemory-policy to noeviction, or it may drop locks and limits.";
    return policy
      ? failed(`Its eviction policy is ${policy}.`, fix)
      : warning("It answers, but does not tell its eviction policy.", fix);
  } finally {
    redis.disconnect();
  }
}

/** Asks for a file that cannot exist. Only a bucket that is there and may be read says so. */
export async function checkBucket(config: Config): Promise<Verdict> {
  const storage = await reachStorage(config);
  await buffer(storage.read("doctor", { start: 0, end: 1 })).catch((error) => {
    if (!describeError(error).includes("NoSuchKey")) throw error;
  });
  return ok(`The bucket "${config.s3?.bucket}" can be read.`);
}

export async function checkPublicUrl({ url, host }: Config): Promise<Verdict> {
  const { protocol, hostname } = new URL(url);
  const isLocal = LOOPBACK.test(hostname);
  if (isLocal && !LOOPBACK.test(host)) {
    const detail = `Patchbay listens on ${host}, but its links lead to ${url}.`;
    return warning(detail, "Set PATCHBAY_URL to the address that people and agents use.");
  }
  if (!isLocal && protocol === "http:") {
    const detail = `${url} is not HTTPS, so keys and passwords travel in the clear.`;
    return warning(detail, "Put a proxy with TLS in front, and set PATCHBAY_URL to its address.");
  }

  const request = { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
  const problem = await fetch(`${url}/readyz`, request).then(
    async (response) => {
      const body = await response.json().catch(() => undefined);
      return body?.status === "ok" ? undefined : `HTTP ${response.status}, not "ok"`;
    },
    (error) => describeError(error.cause ?? error),
  );
  if (!problem) return ok(`Patchbay answers at ${url}.`);
  return warning(
    `No ready Patchbay answers at ${url} (${problem}).`,
    "If it is running, check PATCHBAY_URL, the name's DNS record and the proxy.",
  );
}
