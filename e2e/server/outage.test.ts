import { expect, test } from "vitest";
import { startServer } from "@/testing/built-server";
import { OWNER } from "@/testing/owner";
import { startPatchbay } from "@/testing/patchbay";
import { cookiesOf, signInByPassword } from "@/testing/session-cookie";
import { isClustered, scratchStorage } from "@/testing/storage";
import { startTcpProxy } from "@/testing/tcp-proxy";

const PATIENTLY = { timeout: 20_000 };

test.runIf(isClustered)("an outage of the database signs nobody out of the console", async () => {
  const storage = await scratchStorage();
  await (await startPatchbay({ env: storage })).createTeam();
  const database = await startTcpProxy(storage.DATABASE_URL);
  const { url } = await startServer({ ...storage, DATABASE_URL: database.url });
  const headers = { cookie: await signInByPassword(url, OWNER) };
  const status = async () => (await fetch(`${url}/api/v1/credentials`, { headers })).status;
  expect(await status()).toBe(200);

  database.refuse();
  expect(await status()).toBe(503);
  const renewed = await fetch(`${url}/api/auth/session`, { headers });
  headers.cookie = cookiesOf(renewed);

  database.restore();
  await expect.poll(status, PATIENTLY).toBe(200);
});
