import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "./agent";
import { onCleanup } from "./cleanup";
import { freePort } from "./loopback";
import { OWNER } from "./owner";

type Settings = Record<string, string>;

/** Where and as whom a process runs. */
type Place = Pick<SpawnOptions, "cwd" | "uid" | "gid">;

const PATCHBAY = "bin/patchbay.js";

/** The two ways to serve the production build. */
export const DOORS = {
  "fast door": [PATCHBAY, "start"],
  "route handlers": ["node_modules/next/dist/bin/next", "start", "--hostname", "127.0.0.1"],
};

export interface Launched {
  process: ChildProcess;
  stdout(): string;
  /** Standard output and standard error together. */
  output(): string;
  exited: Promise<number | null>;
}

/** Runs a Node.js script with these settings, and none of the developer's own. */
export function launch(args: string[], settings: Settings, place?: Place): Launched {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PATCHBAY_|DATABASE_URL|REDIS_URL|PORT|NODE_ENV|AUTH_|OTEL_)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: "1", ...settings };
  const child = spawn(process.execPath, args, {
    ...place,
    env: env as unknown as NodeJS.ProcessEnv,
  });

  let stdout = "";
  let output = "";
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
    output += chunk;
  });
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  const exited = once(child, "close").then(([code]) => code);
  onCleanup(() => child.kill("SIGKILL") && exited);
  return { process: child, stdout: () => stdout, output: () => output, exited };
}

/** Runs the `patchbay` command to its end. */
export async function runCommand(
  args: string[],
  settings: Settings,
): Promise<{ code: number | null; stdout: string; output: string }> {
  const { exited, stdout, output } = launch([PATCHBAY, ...args], settings);
  return { code: await exited, stdout: stdout(), output: output() };
}

/** Starts a server on a free port, and waits until `/livez` answers. */
export async function startServer(
  settings: Settings,
  args: string[] = DOORS["fast door"],
  place?: Place,
): Promise<Launched & { url: string }> {
  const port = settings.PORT ?? String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const server = launch(args, { PORT: port, PATCHBAY_URL: url, ...settings }, place);
  for (let attempt = 0; attempt < 3000 && server.process.exitCode === null; attempt++) {
    const response = await fetch(`${url}/livez`).catch(() => undefined);
    if (response?.ok) return { ...server, url };
    await sleep(20);
  }
  throw new Error(`The server did not start:\n${server.output()}`);
}

/** Makes an organization and a full-access admin key, with the commands that an operator uses. */
export async function createAdmin(url: string, settings: Settings): Promise<Agent> {
  async function json(command: string): Promise<Settings> {
    const password = { PATCHBAY_PASSWORD: OWNER.password };
    const result = await runCommand([...command.split(" "), "--json"], {
      ...settings,
      ...password,
    });
    if (result.code !== 0) throw new Error(result.output);
    return JSON.parse(result.stdout);
  }
  const { organizationId } = await json(`org create --name Team --owner ${OWNER.email}`);
  const { id = "", key = "" } = await json(
    `key create --org ${organizationId} --scopes mcp:invoke,admin --access full`,
  );
  return new Agent(url, key, id);
}
