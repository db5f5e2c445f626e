import { setMaxListeners } from "node:events";
import { readConfig } from "@/lib/infra/config";
import { StartupError } from "@/lib/infra/errors";
import { shareServices } from "./current";
import { createServices, type Services } from "./services";

export type ServerRole = "all" | "mcp" | "worker";

/** What every server does first, whether `patchbay start` or Next runs it. */
export async function boot(role: ServerRole = "all"): Promise<Services> {
  const config = readConfig(process.env);
  if (role === "worker" && !config.redisUrl) {
    throw new StartupError(
      "--role worker needs REDIS_URL, since other processes hand it their work through Redis. " +
        "Without Redis, start one process, which does all the work itself.",
    );
  }
  // The log may be a file on a full disk, which must not end the server.
  process.stderr.on("error", () => {});
  // Each of a node's requests listens to its call's signal, and some nodes make twenty at once.
  setMaxListeners(64);
  const services = await createServices(config, { isServer: true });
  // next-auth reads the public address from nowhere else.
  process.env.AUTH_URL = config.url;
  shareServices(services);
  void services.pauses.keepFresh();
  // Without Redis, there is nobody to hand work to.
  if (role !== "mcp" || !config.redisUrl) workInBackground(services);
  return services;
}

function workInBackground({ runner, pipeline, chores }: Services): void {
  for (const kind of [runner, pipeline.jobs]) {
    kind.takeWork();
    void kind.keepResuming();
  }
  void chores.keepDoing();
}

export async function printSetupLink({ config, organizations }: Services): Promise<void> {
  const token = await organizations.setupToken();
  if (!token) return;
  console.log(`\nCreate the first account with this link. It works once:`);
  console.log(`${config.url}/setup?token=${token}\n`);
}
