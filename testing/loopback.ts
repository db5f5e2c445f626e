import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onCleanup } from "./cleanup";

/** Serves on a free loopback port until the test file ends. */
export async function serveOnLoopback(
  listener: RequestListener,
  host = "127.0.0.1",
): Promise<{ url: string; port: number }> {
  const server = createServer({ keepAliveTimeout: 60_000 }, listener).listen(0, host);
  await once(server, "listening");
  onCleanup(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://${host}:${port}`, port };
}

/** A loopback port that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
