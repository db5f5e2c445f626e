import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Agent } from "@/testing/agent";
import { createAdmin, DOORS, launch, startServer } from "@/testing/built-server";
import { freePort, serveOnLoopback } from "@/testing/loopback";
import { scratchStorage } from "@/testing/storage";
import { EACH_DOOR } from "./doors";

const STACK_FRAME = /^\s+at /m;
const SETUP_LINK = /http\S+\/setup\?token=[\w-]{43}$/m;

async function expectRefusal(args: string[], settings: Record<string, string>, message: RegExp) {
  const server = launch(args, { PORT: String(await freePort()), ...settings });

  expect(await server.exited, server.output()).toBe(1);
  expect(server.output()).toMatch(message);
  expect(server.output()).not.toMatch(STACK_FRAME);
}

/** Everything that a server prints, from its start until it is stopped. */
async function outputOfOneRun(settings: Record<string, string>, args: string[]) {
  const server = await startServer(settings, args);
  server.process.kill("SIGTERM");
  await server.exited;
  return server.output();
}

// A database that was sealed with a generated key, whose file has since been lost.
const sealed = { ...(await scratchStorage()), REDIS_URL: "", PATCHBAY_SECRET_KEY: "" };
const admin = await createAdmin("", sealed);
const keyFile = path.join(sealed.PATCHBAY_DATA_DIR, "secret.key");
const withKey = { ...sealed, PATCHBAY_SECRET_KEY: await readFile(keyFile, "utf8") };
await rm(keyFile);

describe.each(EACH_DOOR)("through the %s", (_door, args) => {
  test("a missing master key refuses the start, and no new one is made", async () => {
    await expectRefusal(args, sealed, /master key is missing.*secret\.key.*PATCHBAY_SECRET_KEY/);

    expect(existsSync(keyFile)).toBe(false);
  });

  test("a wrong master key refuses the start", async () => {
    const settings = { ...sealed, PATCHBAY_SECRET_KEY: randomBytes(32).toString("base64") };

    await expectRefusal(args, settings, /master key is wrong.*PATCHBAY_SECRET_KEY/);
  });

  test("wrong settings refuse the start, and each is named", async () => {
    const settings = { ...withKey, PATCHBAY_URL: "example.com", PATCHBAY_CALLS_PER_MINUTE: "many" };

    await expectRefusal(args, settings, /PATCHBAY_URL: .*\nPATCHBAY_CALLS_PER_MINUTE: .*"many"/);
  });

  test("the setup link is printed, at the public URL, while there is no user", async () => {
    const settings = { ...(await scratchStorage()), PATCHBAY_URL: "https://patchbay.example.com" };

    const link = SETUP_LINK.exec(await outputOfOneRun(settings, args))?.[0];

    expect(link).toContain("https://patchbay.example.com/setup?token=");
  });

  test("the setup link is not printed once there is a user", async () => {
    expect(await outputOfOneRun(withKey, args)).not.toContain("/setup");
  });
});

test("a busy port refuses the start", async () => {
  const { port } = await serveOnLoopback(() => {});

  await expectRefusal(DOORS["fast door"], { ...withKey, PORT: String(port) }, /PORT.*in use/);
});

test("a database that does not answer refuses the start, and its password is not shown", async () => {
  const DATABASE_URL = `postgres://patchbay:hunter2@127.0.0.1:${await freePort()}/patchbay`;
  const message = /^(?!.*hunter2)DATABASE_URL: cannot connect/s;

  await expectRefusal(DOORS["fast door"], { ...withKey, DATABASE_URL }, message);
});

test("an unknown role refuses the start", async () => {
  await expectRefusal([...DOORS["fast door"], "--role", "web"], withKey, /--role.*all, mcp/);
});

test("a worker without Redis refuses the start", async () => {
  const args = [...DOORS["fast door"], "--role", "worker"];
  await expectRefusal(args, { ...withKey, REDIS_URL: "" }, /worker needs REDIS_URL/);
});

describe("--role mcp", () => {
  let url: string;
  let agent: Agent;
  beforeAll(async () => {
    ({ url } = await startServer(withKey, [...DOORS["fast door"], "--role", "mcp"]));
    agent = new Agent(url, admin.key, admin.keyId);
  });

  test("refuses a second server on its database", async () => {
    await expectRefusal(DOORS["fast door"], withKey, /Another Patchbay server is running/);
  });

  test("calls tools", async () => {
    expect((await agent.call("system_current_time")).items).toMatchObject([{ timeZone: "UTC" }]);
  });

  test.each([
    ["GET", "/servers", 200],
    ["GET", "/readyz", 200],
    ["HEAD", "/readyz", 200],
    ["GET", "/sign-in", 404],
    ["GET", "/api/v1/executions", 404],
  ])("answers %s %s with %i", async (method, target, status) => {
    const response = await fetch(url + target, { method, headers: { "x-api-key": agent.key } });

    expect(response.status).toBe(status);
  });
});
