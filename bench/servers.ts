import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { SqliteConnection } from "@/lib/infra/database/sqlite-connection";
import { BUSY_TIMEOUT_MS, sqliteFile } from "@/lib/infra/database/sqlite-file";
import type { Agent } from "@/testing/agent";
import { createAdmin, DOORS, type Launched, startServer } from "@/testing/built-server";
import { onCleanup } from "@/testing/cleanup";
import { freePort } from "@/testing/loopback";
import { queryPostgres } from "@/testing/storage";

export const PROFILE = ".build/patchbay.cpuprofile";
export const SLACK_TOKEN = "xoxb-1-benchmark-token";

export interface Server extends Launched {
  name: string;
  url: string;
  startupMs: number;
  /** Sent with every request. */
  headers: Record<string, string>;
  /** How many tool calls it has answered. */
  toolCalls: number;
}

export interface Patchbay extends Server {
  admin: Agent;
  /** What it was started with. */
  settings: Record<string, string>;
  countHistory(): Promise<number>;
}

export function startFakeSlack(): Promise<Server> {
  return start("Slack", ["--import", "tsx", "bench/fake-slack.ts"], { SLACK_TOKEN });
}

export function startFakeGoogle(fileBytes: number): Promise<Server> {
  const settings = { FILE_BYTES: String(fileBytes) };
  return start("Google", ["--import", "tsx", "bench/files/fake-google.ts"], settings);
}

export function startRelay(slack: Server): Promise<Server> {
  const settings = { SLACK_URL: slack.url, SLACK_TOKEN };
  return start("Bare relay", ["--import", "tsx", "bench/relay.ts"], settings);
}

export function startBaseline(slack: Server): Promise<Server> {
  const settings = { SLACK_URL: slack.url, SLACK_TOKEN };
  return start("Baseline", [...DOORS["route handlers"], "bench/baseline"], settings);
}

export async function startPatchbay(
  vendor: Pick<Server, "url">,
  profile: boolean,
  door: string[] = DOORS["fast door"],
  { name = "Patchbay", settings: extra = {} }: Partial<Pick<Patchbay, "name" | "settings">> = {},
): Promise<Patchbay> {
  // Not the temporary folder, which is often in memory, where a commit costs nothing.
  await mkdir(".build", { recursive: true });
  const dataDir = await mkdtemp(path.resolve(".build/bench-"));
  onCleanup(() => rm(dataDir, { recursive: true }));
  const settings = {
    ...extra,
    PORT: String(await freePort()),
    PATCHBAY_DATA_DIR: dataDir,
    PATCHBAY_CALLS_PER_MINUTE: "100000000",
    PATCHBAY_UPSTREAMS: JSON.stringify({
      "https://slack.com": vendor.url,
      "https://www.googleapis.com": vendor.url,
    }),
    PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1",
  };
  const admin = await createAdmin(`http://127.0.0.1:${settings.PORT}`, settings);

  const profiler = profile ? profileInto(PROFILE) : [];
  const server = await start(name, [...profiler, ...door], settings);
  await admin.addCredential("slack_oauth2", { accessToken: SLACK_TOKEN });
  return {
    ...server,
    headers: { authorization: `Bearer ${admin.key}` },
    admin,
    settings,
    countHistory: () => countHistory(dataDir, extra.DATABASE_URL),
  };
}

export function profileInto(file: string): string[] {
  return ["--cpu-prof", `--cpu-prof-name=${file}`];
}

export async function stop({ process, exited }: Launched): Promise<void> {
  process.kill("SIGTERM");
  await exited;
}

export async function loadSignInPage({ url }: Server): Promise<void> {
  const page = await fetch(`${url}/sign-in`);
  if (!(await page.text()).includes("<form")) {
    throw new Error(`/sign-in answered ${page.status}, without its form.`);
  }
}

export async function start(
  name: string,
  args: string[],
  settings: Record<string, string>,
): Promise<Server> {
  const startedAt = performance.now();
  const server = await startServer(settings, args);
  return { ...server, name, startupMs: performance.now() - startedAt, headers: {}, toolCalls: 0 };
}

async function countHistory(dataDir: string, postgresUrl?: string): Promise<number> {
  const sql = 'SELECT count(*) AS calls FROM "Execution"';
  if (postgresUrl) return Number((await queryPostgres(postgresUrl, sql))[0]?.calls);
  const connection = new SqliteConnection(sqliteFile({ dataDir }), BUSY_TIMEOUT_MS);
  const { rows } = connection.execute(sql);
  connection.close();
  return Number(rows[0]?.[0]);
}
