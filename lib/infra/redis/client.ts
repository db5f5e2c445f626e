import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";

/** Takes what `parseRedisUrl` gave. Import this module lazily: it loads the driver. */
export function createClient(url: string, options: RedisOptions): Redis {
  const { protocol, hostname } = new URL(url);
  // The driver names no server in its handshake, and hosted services route by that name.
  const servername = isIP(hostname.replace(/[[\]]/g, "")) ? undefined : hostname;
  return new Redis(url, { ...options, tls: protocol === "rediss:" ? { servername } : undefined });
}

/** The driver's `connect` says only that the connection closed. The event says why. */
export function connectClient(client: Redis): Promise<void> {
  return new Promise((resolve, reject) => {
    client.on("error", reject).connect().then(resolve, reject);
  });
}
