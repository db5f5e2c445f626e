import { setDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { loadMasterKey, type MasterKey } from "@/lib/credentials/master-key";
import type { Config } from "@/lib/infra/config";
import { type Coordination, createLocalCoordination } from "@/lib/infra/coordination/coordination";
import { closeDatabase, type Database, openDatabase } from "@/lib/infra/database/database";
import { createLog, type Log } from "@/lib/infra/log";
import { AddressGuard, type Resolver } from "@/lib/infra/outbound/address-guard";
import { Network } from "@/lib/infra/outbound/network";
import { createLocalQueues, type Queues } from "@/lib/infra/queue/queue";
import type { RedisConnection } from "@/lib/infra/redis/connection";
import { loadNamespace } from "@/lib/infra/redis/namespace";
import { requireSafeSettings } from "@/lib/infra/safe-settings";
import { openStorage } from "@/lib/infra/storage/open-storage";
import type { Storage } from "@/lib/infra/storage/storage";
import { joinServers } from "./join-servers";

/**
 * How long a connection tries one of a host's addresses. Node gives each up after 250 ms, which a
 * distant server can take every time. This also leaves room for one lost packet.
 */
const ADDRESS_ATTEMPT_MS = 1500;

export interface Infrastructure {
  log: Log;
  database: Database;
  masterKey: MasterKey;
  /** Only in a cluster. */
  redis: RedisConnection | undefined;
  coordination: Coordination;
  queues: Queues;
  storage: Storage;
  network: Network;
  close(): Promise<void>;
}

/** The one place that chooses between the embedded and the clustered side of each interface. */
export async function openInfrastructure(
  config: Config,
  given: { log?: Log; resolver?: Resolver; isServer?: boolean } = {},
): Promise<Infrastructure> {
  requireSafeSettings(config);
  setDefaultAutoSelectFamilyAttemptTimeout(ADDRESS_ATTEMPT_MS);
  const log = given.log ?? createLog(config.logLevel);
  const storage = await openStorage(config, log);
  const database = await openDatabase(config, log);
  async function giveUp(error: unknown): Promise<never> {
    await closeDatabase(database);
    throw error;
  }
  const masterKey = await loadMasterKey(database, config).catch(giveUp);
  const { redis, coordination } = await openCoordination(config, database, log).catch(giveUp);
  if (given.isServer) {
    await joinServers(config, { database, redis }).catch((error) =>
      coordination.close().then(() => giveUp(error)),
    );
  }
  const queues = await openQueues(redis, log);
  const guard = new AddressGuard(config.allowedPrivateHosts, given.resolver);
  const network = new Network(guard, config.upstreams);

  async function close(): Promise<void> {
    await queues.close();
    await Promise.all([network.close(), coordination.close(), closeDatabase(database)]);
  }
  return { log, database, masterKey, redis, coordination, queues, storage, network, close };
}

async function openCoordination(
  { redisUrl, callTimeoutMs }: Config,
  database: Database,
  log: Log,
): Promise<Pick<Infrastructure, "redis" | "coordination">> {
  if (!redisUrl) return { redis: undefined, coordination: createLocalCoordination() };
  const { RedisConnection } = await import("@/lib/infra/redis/connection");
  const { createRedisCoordination } = await import("@/lib/infra/redis/coordination");
  const redis = await RedisConnection.open(redisUrl, await loadNamespace(database), log);
  return { redis, coordination: createRedisCoordination(redis, callTimeoutMs) };
}

async function openQueues(redis: RedisConnection | undefined, log: Log): Promise<Queues> {
  if (!redis) return createLocalQueues();
  const { createBullQueues } = await import("@/lib/infra/queue/bullmq-queues");
  return createBullQueues(redis, log);
}
