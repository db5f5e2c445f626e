import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { describe, expect, test } from "vitest";
import { HELLO, POSTED, SENT, SLACK_TOKEN } from "@/e2e/server/slack-team";
import { findChromium } from "@/scripts/chromium.js";
import { Agent } from "@/testing/agent";
import { heldReply } from "@/testing/held-reply";
import { serveOnLoopback } from "@/testing/loopback";
import { OAuthApp, register } from "@/testing/oauth-app";
import { OWNER } from "@/testing/owner";
import { addTrigger } from "@/testing/triggers";
import { chain, endOf, numbered, saveWorkflow, startRun, step } from "@/testing/workflows";
import { SLOTS, startCluster } from "./cluster";

const PATIENTLY = { timeout: 30_000 };
const TOKENS = { json: { access_token: "planted-new-token", expires_in: 3600 } };
const LABELS = { json: { labels: [{ id: "L1", name: "Receipts" }] } };

const { one, two, mcp, worker, postgres, valkey, vendors, createKey } = await startCluster();
const { admin } = one;
await admin.addCredential("slack_oauth2", { accessToken: SLACK_TOKEN });
// Its minute comes while the other tests run.
const schedule = await addTrigger(admin, "schedule", { cron: "* * * * *", timeZone: "UTC" });

const post = step("post", "slack_send_message", { channel: "C1", text: "{{trigger.n}}" });
const posting = await saveWorkflow(admin, chain(post));
const texts = () => vendors.requests.map(({ json }) => String(json.text));
const times = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(n)));
const anyDoor = (n) => [one, two, mcp][n % 3].admin;
const google = ({ path }) => (path === "/token" ? TOKENS : LABELS);

test("a worker serves its health, and no tools", async () => {
  expect((await fetch(`${worker.url}/readyz`)).status).toBe(200);
  expect((await worker.admin.rpc("system", "tools/list", {})).status).toBe(404);
});

test("calls and runs on all processes together keep to the organization's limit", async () => {
  const full = heldReply();
  const atVendor = { now: 0, most: 0 };
  vendors.answer(async () => {
    atVendor.most = Math.max(atVendor.most, ++atVendor.now);
    if (atVendor.now === SLOTS) full.send(POSTED);
    await full.reply.then(() => sleep(50));
    atVendor.now--;
    return POSTED;
  });
  const [answers] = await Promise.all([
    times(45, (n) => anyDoor(n).call("slack_send_message", HELLO)),
    times(6, async () => endOf(admin, await startRun(admin, posting, numbered(2)))),
  ]);
  expect(answers).toEqual(answers.map(() => SENT));
  expect([atVendor.most, vendors.requests.length]).toEqual([SLOTS, 45 + 12]);
});

test("runs spread over the processes that work, of which the MCP role is not one", async () => {
  vendors.answer(() => POSTED);
  const hook = await addTrigger(admin, "webhook", {}, posting);
  const headers = { authorization: `Bearer ${hook.secret}`, "content-type": "application/json" };
  const send = (n) =>
    fetch(`${mcp.url}/hooks/${hook.id}`, { method: "POST", headers, body: `{"n":${n}}` });
  const senders = () => new Set(vendors.requests.map(({ by }) => by));
  let count = 0;
  while (count < 12 || (senders().size < 3 && count < 60)) {
    expect((await send(count++)).ok).toBe(true);
    await expect.poll(texts, PATIENTLY).toHaveLength(count);
  }
  expect(senders()).toEqual(new Set(["one", "two", "worker"]));
});

test("the MCP role starts a job, another process polls it, and the caller gets its file", async () => {
  await admin.addCredential("veo_api", { apiKey: "planted-secret-0123456789" });
  const content = [{ type: "video", mime_type: "video/mp4", data: btoa("a film") }];
  const done = { status: "completed", steps: [{ type: "model_output", content }] };
  vendors.answer(({ method }) => ({ json: { id: "v1_abc", ...(method === "GET" && done) } }));

  const { items } = await mcp.admin.call("veo_generate_video", { prompt: "A fox" });

  expect(await (await fetch(items[0].url)).text()).toBe("a film");
  const own = vendors.requests.filter(({ by }) => by === "mcp");
  expect(own.map(({ method }) => method)).toEqual(["POST"]);
});

test("a decision and a cancel reach a run, whichever process hears of them", async () => {
  vendors.answer(() => POSTED);
  const [asking, approver] = await Promise.all([
    createKey("workflows:trigger", one.url),
    createKey("admin", two.url),
  ]);
  await admin.rest("POST", `/api-keys/${asking.keyId}/policy`, { otherwise: "ask" });
  const asked = await startRun(asking, posting, numbered(1));
  const pending = async () => (await approver.rest("GET", "/approvals")).body.items;
  await expect.poll(pending, PATIENTLY).toHaveLength(1);
  await approver.rest("POST", `/approvals/${(await pending())[0].id}`, { decision: "approve" });
  expect((await endOf(admin, asked)).status).toBe("succeeded");

  vendors.answer(() => sleep(20, POSTED));
  const long = await startRun(admin, posting, numbered(5000));
  await expect.poll(texts, PATIENTLY).not.toEqual([]);
  const other = vendors.requests[0].by === "one" ? two : one;
  expect((await other.admin.rest("POST", `/runs/${long}/cancel`)).body.status).toBe("cancelled");
});

test("50 parallel calls cause one token refresh", async () => {
  const { reference } = await admin.addCredential("gmail_oauth2", {
    accessToken: "planted-old-token",
    refreshToken: "planted-refresh-token",
    clientId: "own-client",
    expiresAt: new Date(0).toISOString(),
  });
  // Slowly, so that every process meets the expired token.
  vendors.answer((request) => sleep(request.path === "/token" ? 300 : 0, google(request)));
  const credentials = { gmail_oauth2: reference };

  const answers = await times(50, (n) => anyDoor(n).call("gmail_list_labels", { credentials }));

  expect(answers.filter(({ error }) => error)).toEqual([]);
  expect(vendors.requests.map(({ path, headers }) => headers.authorization ?? path)).toEqual([
    "/token",
    ...answers.map(() => "Bearer planted-new-token"),
  ]);
});

test("a key that is revoked on one instance fails on the others within a second", async () => {
  const { body } = await admin.rest("POST", "/api-keys", { name: "Agent", scopes: ["mcp:invoke"] });
  const status = async ({ url }) =>
    (await new Agent(url, body.key, body.id).rpc("system", "tools/list", {})).status;
  const statuses = () => Promise.all([two, mcp].map(status));
  expect(await statuses()).toEqual([200, 200]);
  await admin.rest("DELETE", `/api-keys/${body.id}`);
  await expect.poll(statuses, { timeout: 1000 }).toEqual([401, 401]);
});

test("a file that is stored through one instance is read through the others", async () => {
  const body = randomBytes(6_000_000);
  const [{ uploadUrl }] = (await admin.call("files_create_upload_link", { name: "a.bin" })).items;
  const stored = await fetch(uploadUrl.replace(two.url, one.url), { method: "PUT", body });
  const { url } = await stored.json();
  for (const member of [two, mcp]) {
    const read = await fetch(url.replace(two.url, member.url));
    expect(body.equals(Buffer.from(await read.arrayBuffer()))).toBe(true);
  }
});

test("both OAuth flows begin on one instance and end on another", async ({ onTestFinished }) => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const callback = `${(await serveOnLoopback((_, response) => response.end("Done"))).url}/back`;
  const { body: client } = await register(two.url, { redirect_uris: [callback] });
  const app = new OAuthApp({ url: one.url, services: { config: two } }, client.client_id);
  app.usual.authorize.redirect_uri = callback;

  await page.goto(`${two.url}/consent/${await app.ask()}`);
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: "Allow" }).click();
  await page.waitForURL(`${callback}?*`);
  const { body: issued } = await app.exchange(new URL(page.url()));
  const signedIn = new Agent(mcp.url, issued.access_token, "");
  expect((await signedIn.call("system_current_time")).items).toHaveLength(1);

  vendors.answer(google);
  const wanted = { type: "gmail_oauth2", name: "Connected" };
  const { url } = (await admin.rest("POST", "/credentials/connect", wanted)).body;
  const state = new URL(url).searchParams.get("state");
  await page.request.get(`${two.url}/connect/callback?code=the-code&state=${state}`);
  expect(vendors.requests[0]).toMatchObject({ by: "two", form: { code: "the-code" } });
  const { items } = (await admin.rest("GET", "/credentials")).body;
  const credentials = { gmail_oauth2: items.find(({ name }) => name === wanted.name).reference };
  expect((await mcp.admin.call("gmail_list_labels", { credentials })).items).toHaveLength(1);
});

test("the slots and the run of an instance that is killed are recovered", async () => {
  vendors.answer(({ by }) => (by === "two" ? "hang" : POSTED));
  const held = () => vendors.requests.filter(({ by }) => by === "two");
  let id = "";
  for (let round = 0; held().length === 0; round++) {
    id = await startRun(admin, posting, [{ n: `${round} first` }, { n: `${round} second` }]);
    await expect.poll(texts, PATIENTLY).toContain(`${round} first`);
  }
  void times(SLOTS - 1, () => two.admin.call("slack_send_message", HELLO).catch(() => {}));
  await expect.poll(held, PATIENTLY).toHaveLength(SLOTS);

  two.process.kill("SIGKILL");

  expect((await endOf(admin, id)).steps).toMatchObject([{ succeeded: 1, unknown: 1 }]);
  const ofRuns = texts().filter((text) => text !== HELLO.text);
  expect(ofRuns).toEqual([...new Set(ofRuns)]);

  const allAtOnce = heldReply();
  vendors.answer(() => allAtOnce.reply);
  const answers = times(SLOTS, () => admin.call("slack_send_message", HELLO));
  await expect.poll(texts, PATIENTLY).toHaveLength(SLOTS);
  allAtOnce.send(POSTED);
  await answers;
});

describe.each([
  ["Redis", valkey],
  ["PostgreSQL", postgres],
])("when %s crashes under load and starts again", (name, server) => {
  test("every accepted run ends well, and each of its writes is sent once", async () => {
    vendors.answer(() => sleep(50, POSTED));
    const accepted = new Map();
    let isLoading = true;
    async function offerRun(tag) {
      const items = [1, 2].map((n) => ({ n: `${name} ${tag} ${n}` }));
      const { body, status } = await admin.rest("POST", `/workflows/${posting}/runs`, { items });
      if (status === 202) accepted.set(body.id, items);
      else expect(status, body.detail).toBe(503);
    }
    // Enough that some are queued, some wait for a slot and some are at the vendor.
    await times(40, (n) => offerRun(`early ${n}`));
    const load = (async () => {
      for (let n = 0; isLoading; n++) await offerRun(`later ${n}`).then(() => sleep(100));
    })();
    const probe = async () =>
      JSON.stringify(await mcp.admin.call("system_current_time").catch(String));

    await server.crash();
    expect(texts().length).toBeLessThan(2 * accepted.size);
    await expect
      .poll(async () => (await fetch(`${worker.url}/readyz`)).status, PATIENTLY)
      .toBe(503);
    await server.start();
    await expect.poll(probe, PATIENTLY).toContain("timeZone");
    const before = accepted.size;
    await expect.poll(() => accepted.size, PATIENTLY).toBeGreaterThan(before);
    isLoading = false;
    await load;

    for (const id of accepted.keys()) {
      expect(await endOf(admin, id)).toMatchObject({ status: "succeeded" });
    }
    const wanted = [...accepted.values()].flat().map(({ n }) => n);
    expect(texts()).toEqual([...new Set(texts())]);
    expect(texts()).toEqual(expect.arrayContaining(wanted));
  });
});

test("a schedule has fired once for each of its times", async () => {
  await expect.poll(schedule.deliveries, { timeout: 70_000, interval: 250 }).not.toEqual([]);
  const fired = (await schedule.runItems()).map(([{ scheduledAt }]) => scheduledAt);
  expect(fired).not.toEqual([]);
  expect(fired).toEqual([...new Set(fired)]);
});

test("a worker that is told to stop exits cleanly", async () => {
  worker.process.kill("SIGTERM");
  expect(await worker.exited).toBe(0);
});
