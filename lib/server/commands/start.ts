import type { Server } from "node:http";
import { fileURLToPath } from "node:url";
import type { Config } from "@/lib/infra/config";
import { boot, printSetupLink } from "@/lib/server/boot";
import { createListener, type Listener, listen } from "@/lib/server/http-server";
import type { Services } from "@/lib/server/services";

export async function start({ role }: { role: "all" | "mcp" }): Promise<void> {
  const services = await boot();
  const { config } = services;
  const app = role === "all" ? await loadNext(config) : undefined;
  const server = await listen(createListener(services, app), config);

  // The listeners stay, because Ctrl+C arrives twice: from the terminal, and again from npm.
  const asked = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));

  console.log(`Patchbay is running at ${config.url}`);
  if (app) await printSetupLink(services);

  await asked;
  await stop(server, services);
}

async function loadNext({ host, port }: Config): Promise<Listener> {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  // The bundle that holds this code is one folder below the package's root.
  const app = next({ dir: fileURLToPath(new URL("..", import.meta.url)), hostname: host, port });
  await app.prepare();
  return app.getRequestHandler();
}

/** Takes no new connections, and lets each call under way end, be recorded and be answered. */
async function stop(server: Server, services: Services): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that stays busy is never idle, so it is told to close after its next answer.
  server.prependListener("request", (_request, response) => {
    response.setHeader("connection", "close");
  });
  setInterval(() => server.closeIdleConnections(), 50);
  setTimeout(() => server.closeAllConnections(), services.config.callTimeoutMs + 1000);
  await closed;
  await services.close();
  process.exit(0);
}
