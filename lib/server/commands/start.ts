import { fileURLToPath } from "node:url";
import type { Config } from "@/lib/infra/config";
import { splitTarget } from "@/lib/infra/inbound/node-door";
import { boot, printSetupLink, type ServerRole } from "@/lib/server/boot";
import { createListener, type Listener, listen } from "@/lib/server/http-server";
import { shutDown } from "@/lib/server/shutdown";

const WORKER_PATHS = ["/livez", "/readyz", "/metrics"];

export async function start({ role }: { role: ServerRole }): Promise<void> {
  const services = await boot(role);
  const { config, log } = services;
  // By default it would end the process, and every call under way with it.
  process.on("unhandledRejection", (error?: Error) => {
    log.error({ stack: error?.stack }, "A promise failed unobserved");
  });
  const app = role === "all" ? await loadNext(config) : undefined;
  const listener = createListener(services, app);
  const server = await listen(role === "worker" ? forMonitoring(listener) : listener, config);

  // The listeners stay, because Ctrl+C arrives twice: from the terminal, and again from npm.
  const asked = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));

  console.log(
    role === "worker" ? "Patchbay is running as a worker" : `Patchbay is running at ${config.url}`,
  );
  if (app) await printSetupLink(services);

  await asked;
  process.exit(await shutDown(server, services));
}

function forMonitoring(listener: Listener): Listener {
  return async (request, response) => {
    if (WORKER_PATHS.includes(splitTarget(request.url)[0])) return listener(request, response);
    response.writeHead(404).end("This process is a worker. It serves only health and metrics.\n");
  };
}

async function loadNext({ host, port }: Config): Promise<Listener> {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  // The bundle that holds this code is one folder below the package's root.
  const app = next({ dir: fileURLToPath(new URL("..", import.meta.url)), hostname: host, port });
  await app.prepare();
  return app.getRequestHandler();
}
