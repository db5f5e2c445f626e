import { randomInt } from "node:crypto";
import type { Redis, RedisOptions } from "ioredis";
import { describeError, StartupError } from "@/lib/infra/errors";
import type { Log } from "@/lib/infra/log";
import { Watchdog } from "@/lib/infra/watchdog";
import { connectClient, createClient } from "./client";
import { HEARTBEAT, SETTLING_MS, UNATTENDED_MS } from "./heartbeat";
import type { Namespace } from "./namespace";

const RECONNECT_MS = 250;

/** A command fails at once while Redis is away, and is never sent late or twice. */
const OPTIONS = {
  lazyConnect: true,
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  autoResubscribe: false,
  disconnectTimeout: 0,
  retryStrategy: () => RECONNECT_MS,
  // After a failover, the address leads to the new primary only on a new connection.
  reconnectOnError: (error) => error.message.startsWith("READONLY"),
} satisfies RedisOptions;

/** One process's link to Redis. Import this module lazily: it loads the driver. */
export class RedisConnection {
  /** Tells this process from the others. */
  readonly processId = randomInt(1, 2 ** 31);
  readonly watchdog: Watchdog;
  /** Commands of one turn of the event loop share a round trip. */
  readonly client: Redis;
  /** Is subscribed to `channel` whenever the watchdog does not say that Redis is away. */
  readonly subscriber: Redis;
  readonly channel: string;
  /** The key of the time from which Redis grants anything. */
  readonly opensAt: string;

  private constructor(
    private readonly url: string,
    readonly prefix: string,
    log: Log,
  ) {
    this.channel = this.key("news");
    this.opensAt = this.key("opens-at");
    this.client = createClient(url, { ...OPTIONS, enableAutoPipelining: true });
    this.subscriber = createClient(url, OPTIONS);
    this.watchdog = new Watchdog(
      "Redis",
      log,
      () => this.probe(SETTLING_MS),
      () => {
        for (const each of this.both) each.stream.destroy();
      },
    );
  }

  static async open(url: string, namespace: Namespace, log: Log): Promise<RedisConnection> {
    let redis: RedisConnection | undefined;
    try {
      redis = new RedisConnection(url, namespace.prefix, log);
      await redis.connect(namespace.isNew ? 0 : SETTLING_MS);
      return redis;
    } catch (error) {
      redis?.close();
      throw new StartupError(`REDIS_URL: cannot use Redis: ${describeError(error)}`);
    }
  }

  key(name: string): string {
    return `${this.prefix}:${name}`;
  }

  /** Any failure becomes the error that a caller may read. */
  async ask<Answer>(send: (client: Redis) => Promise<Answer>): Promise<Answer> {
    this.watchdog.require();
    try {
      return await send(this.client);
    } catch (error) {
      this.watchdog.lost(error);
      throw this.watchdog.unavailable(error);
    }
  }

  /** Whether each of these processes has lately reached this very Redis. */
  async knowsAll(processIds: number[]): Promise<boolean> {
    const keys = [...new Set([this.processId, ...processIds])].map((id) => this.markOf(id));
    return (await this.ask((client) => client.exists(keys))) === keys.length;
  }

  /**
   * A further connection, for a library that blocks on one, as BullMQ does. Its commands wait out
   * an outage, which the watchdog logs. The caller closes it.
   */
  openPatientClient(): Redis {
    const { retryStrategy, reconnectOnError } = OPTIONS;
    const patient = { retryStrategy, reconnectOnError, maxRetriesPerRequest: null };
    return createClient(this.url, patient).on("error", () => {});
  }

  close(): void {
    this.watchdog.close();
    for (const each of this.both) each.disconnect();
  }

  private get both(): Redis[] {
    return [this.client, this.subscriber];
  }

  private markOf(processId: number): string {
    return this.key(`process:${processId}`);
  }

  private async connect(settlingMs: number): Promise<void> {
    await new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("it did not answer in 10 s.")), 10_000);
      Promise.all(this.both.map(connectClient))
        // BullMQ begins with INFO. Where that is forbidden it would never work, and never say so.
        .then(() => Promise.all([this.client.info("server"), this.probe(settlingMs)]))
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
    for (const each of this.both) {
      each.on("error", (error) => this.watchdog.lost(error));
      each.on("close", () => this.watchdog.lost("The connection closed"));
    }
    this.watchdog.start();
  }

  /** It writes, so a replica or a full Redis counts as away. Subscribing again changes nothing. */
  private probe(settlingMs: number): Promise<unknown> {
    const keys = [this.opensAt, this.markOf(this.processId)];
    return Promise.all([
      this.client.eval(HEARTBEAT, keys.length, ...keys, settlingMs, UNATTENDED_MS),
      this.subscriber.subscribe(this.channel),
    ]);
  }
}
