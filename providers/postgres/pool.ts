import { hash } from "node:crypto";
import type { CallContext } from "@/lib/nodes";
import { Connection } from "./connection";
import type { Server } from "./credential";

const MAX_IDLE_CONNECTIONS = 4;
const IDLE_TIMEOUT_MS = 10_000;

/** By pool key, the idle connections and the timers that close them. */
const pools = new Map<string, Map<Connection, NodeJS.Timeout>>();

/** Covers the credential's data, so that a changed host or password never reuses a connection. */
export function poolKey({ credential }: CallContext): string {
  return hash("sha256", JSON.stringify([credential?.id, credential?.data]), "base64");
}

/** Never waits for a turn: the organization's limit on concurrent calls bounds the connections. */
export async function borrow(
  key: string,
  context: CallContext,
  server: Server,
): Promise<Connection> {
  for (const connection of pools.get(key)?.keys() ?? []) {
    remove(key, connection);
    if (connection.wire.destroyed) continue;
    connection.wire.socket.ref();
    connection.wire.resetCount();
    return connection;
  }
  return Connection.open(context, server);
}

/** Takes a connection whose session has been reset. */
export function giveBack(key: string, connection: Connection): void {
  const pool = pools.get(key) ?? new Map();
  const retire = (): void => {
    remove(key, connection);
    connection.close();
  };
  pools.set(key, pool.set(connection, setTimeout(retire, IDLE_TIMEOUT_MS).unref()));
  connection.wire.socket.unref();
  if (pool.size > MAX_IDLE_CONNECTIONS) retire();
}

function remove(key: string, connection: Connection): void {
  const pool = pools.get(key);
  clearTimeout(pool?.get(connection));
  pool?.delete(connection);
  if (pool?.size === 0) pools.delete(key);
}
