import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import manifest from "@/package.json";
import { Agent } from "@/testing/agent";
import { launch, startServer } from "@/testing/built-server";
import { startFakeVendor } from "@/testing/fake-vendor";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";
import { OWNER } from "@/testing/owner";
import { petStore } from "@/testing/pet-store";
import { signInByPassword } from "@/testing/session-cookie";
import { HELLO, POSTED, SENT, SLACK_TOKEN } from "../server/slack-team";
import { emptyFolder, type Installation, installGitUrl, installTarball } from "./install";

const INSTALL_TIMEOUT_MS = 30 * 60_000;
const NOBODY = 65_534;

/** Each git URL costs a whole install and build, so a run tries one scope for each source. */
const SOURCES =
  process.env.TEST_OTHER_SCOPES === "true"
    ? ([
        ["tarball", "global", installTarball],
        ["git URL", "project", installGitUrl],
      ] as const)
    : ([
        ["tarball", "project", installTarball],
        ["git URL", "global", installGitUrl],
      ] as const);

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => !name.startsWith("node_modules/") && statSync(path.join(folder, name)).isFile(),
  );
}

/** Runs the installed command in a folder of its own, as a user who cannot write to the package. */
async function serve({ command }: Installation) {
  const slack = await startFakeVendor();
  slack.answer(POSTED);
  const cwd = await emptyFolder(0o777);
  const place = process.getuid?.() === 0 ? { cwd, uid: NOBODY, gid: NOBODY } : { cwd };
  const settings = {
    PATCHBAY_DATA_DIR: "data",
    PATCHBAY_PASSWORD: OWNER.password,
    PATCHBAY_UPSTREAMS: JSON.stringify({ "https://slack.com": slack.url }),
  };
  const server = await startServer(settings, [command, "start"], place);

  async function json(args: string) {
    const run = launch([command, ...args.split(" "), "--json"], settings, place);
    expect(await run.exited, run.output()).toBe(0);
    return JSON.parse(run.stdout());
  }
  const { organizationId } = await json(`org create --name Team --owner ${OWNER.email}`);
  const { key, id } = await json(
    `key create --org ${organizationId} --scopes mcp:invoke,admin --access full`,
  );
  return { ...server, cwd, slack, admin: new Agent(server.url, key, id) };
}

describe.each(SOURCES)("the %s, installed with %s scope", (_source, scope, install) => {
  let installed: Installation;
  let server: Awaited<ReturnType<typeof serve>>;

  beforeAll(async () => {
    installed = await install(scope);
    server = await serve(installed);
  }, INSTALL_TIMEOUT_MS);

  test("serves a signed-in person the console, with its scripts and styles", async () => {
    const headers = { cookie: await signInByPassword(server.url, OWNER) };
    const page = await fetch(`${server.url}/credentials`, { headers, redirect: "manual" });
    const html = await page.text();

    expect(page.status, server.output()).toBe(200);
    expect(html).toContain(OWNER.email);
    const assets = [...new Set(html.match(/\/_next\/static\/[^"\\?]+/g))];
    expect(assets.map(path.extname)).toEqual(expect.arrayContaining([".js", ".css"]));
    for (const asset of [...assets, "/icon.svg"]) {
      const response = await fetch(server.url + asset);
      expect(response.status, asset).toBe(200);
      expect(await response.text(), asset).not.toBe("");
    }
  });

  test("calls a tool for each official client", async () => {
    const { admin, slack, url } = server;
    await admin.addCredential("slack_oauth2", { accessToken: SLACK_TOKEN });

    for (const [version, connect] of Object.entries(OFFICIAL_CLIENTS)) {
      const client = await connect(`${url}/slack/mcp`, { authorization: `Bearer ${admin.key}` });
      const message = { ...HELLO, text: `From ${version}` };
      const result = await client.callTool({ name: "slack_send_message", arguments: message });

      expect(result.structuredContent).toEqual(SENT);
      expect(slack.requests.at(-1)?.json).toMatchObject(message);
    }
  });

  test("imports an OpenAPI description, which takes a second bundle in a thread", async () => {
    const openapi = petStore("https://shop.example.com");
    const { status, body } = await server.admin.rest("POST", "/providers", { id: "shop", openapi });

    expect(status, JSON.stringify(body)).toBe(201);
    expect(await server.admin.listTools("shop")).toHaveLength(3);
  });

  test("registers an OAuth client, which loads the authorization server", async () => {
    const metadata = await fetch(`${server.url}/.well-known/oauth-authorization-server`);
    const answer = await fetch((await metadata.json()).registration_endpoint, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ redirect_uris: ["http://127.0.0.1/callback"] }),
    });

    expect(answer.status).toBe(201);
  });

  test("holds only what runs, and nothing of the machine that built it", () => {
    const files = filesUnder(installed.folder);
    const expected =
      /^(bin\/|dist\/|\.next\/(server\/|static\/|BUILD_ID$|[\w-]+\.json$)|(LICENSE|(README|CHANGELOG|SECURITY)\.md|package\.json|next\.config\.js)$)/;
    const stray = /\.(map|tsx?|db|key|nft\.json)$|\.test\.|\/\.[^/]+$/;
    const namesBuildFolder = (file: string) => {
      const text = readFileSync(path.join(installed.folder, file), "utf8");
      return (
        text.includes(`${process.cwd()}/`) ||
        text.includes(`"${process.cwd()}"`) ||
        text.includes("git-clone")
      );
    };

    expect(files.filter((file) => !expected.test(file) || stray.test(file))).toEqual([]);
    expect(files.filter(namesBuildFolder)).toEqual([]);
  });

  test("carries the licences of the packages that it bundles", () => {
    const notices = readFileSync(`${installed.folder}/dist/THIRD-PARTY-NOTICES.txt`, "utf8");

    for (const name of ["undici", "lucide-react", "fast-uri", "tailwindcss"]) {
      expect(notices).toMatch(new RegExp(`^${name} \\d[^=]+Copyright`, "m"));
    }
  });

  test("stops on SIGTERM, and has written only its data folder and no error", async () => {
    server.process.kill("SIGTERM");

    expect(await server.exited).toBe(0);
    expect(readdirSync(server.cwd)).toEqual(["data"]);
    expect(server.output()).not.toMatch(/error|EACCES/i);
  });
});

test("no page or route loads a package that an installation lacks", () => {
  const externals = filesUnder(".next/server/app")
    .filter((file) => file.endsWith(".nft.json"))
    .flatMap((file) => JSON.parse(readFileSync(`.next/server/app/${file}`, "utf8")).files)
    .flatMap((traced) => /node_modules\/(.+)-[0-9a-f]{16}$/.exec(traced)?.[1] ?? []);

  expect(Object.keys(manifest.dependencies)).toEqual(expect.arrayContaining(externals));
});
