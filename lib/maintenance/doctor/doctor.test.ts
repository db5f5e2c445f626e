import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, readdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readConfig } from "@/lib/infra/config";
import { sqliteFile } from "@/lib/infra/database/sqlite-file";
import { backUp } from "@/lib/maintenance/backup/backup";
import { restore } from "@/lib/maintenance/backup/restore";
import { withStore } from "@/lib/maintenance/store/open-store";
import { S3_URL } from "@/testing/bucket";
import { embeddedStorage, scratchFile, startFullInstallation } from "@/testing/full-installation";
import { freePort } from "@/testing/loopback";
import { isClustered, scratchStorage } from "@/testing/storage";
import { examine } from "./doctor";
import { checkNode } from "./machine";
import { checkPublicUrl } from "./services";

const source = await startFullInstallation();
const backup = await scratchFile();
await backUp(source.services.config, backup);
const closedPort = await freePort();

const findings = (env) => examine({ ...source.env, PATCHBAY_URL: source.url, ...env });
/** The disk of the machine that runs the tests is not theirs to judge. */
const problems = async (env) =>
  (await findings(env))
    .filter(({ check, status }) => status !== "ok" && check !== "disk")
    .map(({ status, check, detail, fix = "" }) => `${status} ${check}: ${detail} ${fix}`);

async function copy(storage = scratchStorage, sql = "SELECT 1") {
  const env = { ...(await storage()), PATCHBAY_SECRET_KEY: source.key };
  await restore(readConfig(env), backup);
  await withStore(readConfig(env), "alone", (store) => store.script(sql));
  return env;
}

test("a healthy, running installation passes every check", async () => {
  expect(await problems({})).toEqual([]);
  expect((await findings({})).map(({ check }) => check).join()).toBe(
    isClustered
      ? "Node.js,settings,data folder,disk,database,clock,migrations,integrity,master key,Redis,S3,public URL"
      : "Node.js,settings,data folder,disk,database,migrations,integrity,master key,public URL",
  );
});

test("before the first start, it passes and makes nothing", async () => {
  const env = await scratchStorage();
  const folder = path.join(env.PATCHBAY_DATA_DIR, "new");
  expect(await problems({ ...env, PATCHBAY_DATA_DIR: folder })).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});

test("it leaves a stopped installation's folder as it was", async () => {
  const env = await copy(embeddedStorage, "PRAGMA journal_mode = WAL");
  const contents = async () => [
    await readdir(env.PATCHBAY_DATA_DIR),
    await readFile(sqliteFile(readConfig(env)), "hex"),
  ];
  const before = await contents();
  expect(await problems(env)).toEqual([]);
  expect(await contents()).toEqual(before);
});

describe("it says what is wrong, and what to do", () => {
  const otherKey = randomBytes(32).toString("base64");
  const database = `postgres://user:planted@127.0.0.1:${closedPort}/patchbay`;
  test.for([
    [{ PORT: "eighty" }, /^failed settings: PORT: expected .*Correct this/],
    [{ PATCHBAY_SECRET_KEY: otherKey }, /^failed master key: .*wrong.*Use the original key/],
    [{ DATABASE_URL: database }, /^failed database: .*ECONNREFUSED.*Check DATABASE_URL/],
    [
      { PATCHBAY_DATA_DIR: `${backup}/data` },
      /^failed data folder: .*not a folder.*set PATCHBAY_D/,
    ],
    [{ PATCHBAY_URL: `http://127.0.0.1:${closedPort}` }, /^warning public URL: .*ECONNREFUSED/],
    [{ PATCHBAY_HOST: "0.0.0.0" }, /^warning public URL: .*Set PATCHBAY_URL/],
  ])("with a setting (%#)", async ([env, problem]) => {
    const found = await problems(env);
    expect(found).toEqual([expect.stringMatching(problem)]);
    expect(found.join()).not.toContain("planted");
  });

  test.for([
    ["INSERT INTO _patchbay_migrations VALUES ('9999_x')", /^failed migrations: .*Upgrade/],
    [`UPDATE "VendorApp" SET vendor = 'x'`, /^failed master key: .*open 1 of .*VendorApp .*Delete/],
    [
      isClustered
        ? `ALTER TABLE "User" ADD CONSTRAINT odd CHECK (false) NOT VALID`
        : `DELETE FROM "Grant"`,
      /^failed integrity: (the constraint odd|AccessToken has a row whose Grant).*Restore/,
    ],
  ])("with the data (%#)", async ([sql, problem]) => {
    expect(await problems(await copy(scratchStorage, sql))).toEqual([
      expect.stringMatching(problem),
    ]);
  });

  test("with a file that is no database, and that others can read", async () => {
    const env = await embeddedStorage();
    await writeFile(sqliteFile(readConfig(env)), "Not a database. ".repeat(100), { mode: 0o644 });
    await chmod(env.PATCHBAY_DATA_DIR, 0o755);
    expect(await problems(env)).toEqual([
      expect.stringMatching(/^failed data folder: Other users can reach .*chmod 700/),
      expect.stringMatching(/^failed database: .*not a database.*restore a backup/),
    ]);
  });

  test("with a Redis that evicts, and then is away", async () => {
    const INFO = "role:master\r\nmaxmemory_policy:allkeys-lru\r\n";
    const server = createServer((socket) => {
      socket.on("error", () => {});
      socket.on("data", (bytes) => {
        for (const [, command] of `${bytes}`.matchAll(/\*\d+\r\n\$\d+\r\n(\w+)/g)) {
          socket.write(/info/i.test(command) ? `$${INFO.length}\r\n${INFO}\r\n` : "+OK\r\n");
        }
      });
    });
    const port = await freePort();
    await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
    const env = { REDIS_URL: `redis://127.0.0.1:${port}` };
    const ofRedis = async () => (await findings(env)).find(({ check }) => check === "Redis");

    const detail = "Its eviction policy is allkeys-lru.";
    expect(await ofRedis()).toMatchObject({ status: "failed", detail });
    expect((await ofRedis()).fix).toContain("noeviction");
    expect((await problems({ ...env, DATABASE_URL: "" }))[0]).toMatch(
      /settings: .*Set DATABASE_URL/,
    );
    await new Promise((resolve) => server.close(resolve));
    expect((await ofRedis()).detail).toContain("ECONNREFUSED");
  });

  test.skipIf(!S3_URL)("with a bucket that does not exist", async () => {
    const PATCHBAY_S3_URL = new URL("/no-such-bucket", S3_URL).href;
    expect(await problems({ PATCHBAY_S3_URL })).toEqual([
      expect.stringMatching(/^failed S3: .*NoSuchBucket.*Check PATCHBAY_S3_URL/),
    ]);
  });

  test.runIf(isClustered)("with a clock that is off", async () => {
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() - 60_000);
    onTestFinished(() => clock.mockRestore());
    expect(await problems({})).toEqual([expect.stringMatching(/^failed clock: It is \d+ s.*NTP/)]);
  });

  test("with an address that is not HTTPS", async () => {
    const config = readConfig({ PATCHBAY_URL: "http://patchbay.example.com" });
    expect((await checkPublicUrl(config)).detail).toMatch(/not HTTPS/);
  });

  test("with an old Node.js", () => {
    const statuses = ["18.20.0", "20.9.0", "20.19.0", "100.0.0"].map((v) => checkNode(v).status);
    expect(statuses).toEqual(["failed", "failed", "ok", "ok"]);
  });
});
