import { hash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@/lib/infra/config";
import type { ServerRegister } from "@/lib/infra/database/server-register";
import { StartupError } from "@/lib/infra/errors";
import type { RedisConnection } from "@/lib/infra/redis/connection";
import { filesFolder } from "@/lib/infra/storage/open-storage";
import type { Infrastructure } from "./infrastructure";

/** Enough for the others to mark a Redis that has just come back empty. */
const LOOK_FOR_OTHERS = { tries: 12, pauseMs: 250 };

/** Refuses to serve beside a server that would not share limits or files. Commands do not join. */
export async function joinServers(
  config: Config,
  { database: { servers }, redis }: Pick<Infrastructure, "database" | "redis">,
): Promise<void> {
  if (!redis) return servers.join();
  const place = hash("sha256", await placeOfFiles(config), "buffer");
  await servers.join({ processId: redis.processId, storageId: place.readUInt32BE() >>> 1 });
  await requireSameRedis(servers, redis);
}

async function requireSameRedis(servers: ServerRegister, redis: RedisConnection): Promise<void> {
  for (let tries = 0; tries < LOOK_FOR_OTHERS.tries; tries++) {
    if (await redis.knowsAll(await servers.memberProcessIds())) return;
    await sleep(LOOK_FOR_OTHERS.pauseMs);
  }
  throw new StartupError(
    "REDIS_URL: another Patchbay server on this database uses another Redis, or another database " +
      "number in it, so the two would not share limits. Give every server the same REDIS_URL.",
  );
}

/**
 * A bucket may be reached by several addresses, so its endpoint does not count. One path can name a
 * different folder on each machine, so a folder is known by a mark in it.
 */
async function placeOfFiles(config: Config): Promise<string> {
  const { s3 } = config;
  if (s3) return `${s3.bucket}/${s3.prefix}`;
  const folder = filesFolder(config);
  const mark = path.join(folder, ".place");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // The first line decides, also between servers that start together.
  if (!existsSync(mark)) await appendFile(mark, `${randomUUID()}\n`);
  return (await readFile(mark, "utf8")).split("\n", 1).join();
}
