import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ACME_TOKEN, startAcme } from "@/testing/acme";
import { Agent } from "@/testing/agent";
import { OAuthApp } from "@/testing/oauth-app";
import { approvalPath } from "@/testing/person";

const { url, vendor, services, createTeam } = await startAcme();
beforeEach(() => vendor.answer({ json: { text: "done" } }));

const APPROVE = { decision: "approve" };
const pendingFor = async (who) => (await who.rest("GET", "/approvals")).body.items;

test("it shows who asks, the account and the arguments, less only the account's secret", async () => {
  const { owner, createAgent } = await createTeam();
  const agent = await createAgent({ name: "Cleaner", access: "ask" });
  await agent.call("acme_erase", { text: `?token=x;DROP\u202e ${ACME_TOKEN}` });

  expect(await pendingFor(owner)).toMatchObject([
    {
      status: "pending",
      tool: "acme_erase",
      caller: { kind: "key", name: "Cleaner" },
      account: { name: "Main" },
      arguments: { text: "?token=x;DROP\u202e [redacted]" },
    },
  ]);
  expect((await owner.rest("GET", "/approvals/count")).body).toEqual({ pending: 1 });
});

test("it names files, and a file to be sent must have its bytes already", async () => {
  const { owner, createAgent } = await createTeam();
  await owner.addCredential("slack_oauth2", { accessToken: "xoxb-1-token" });
  const agent = await createAgent({ policy: { providers: { slack: "ask" } } });
  const send = ({ items }) =>
    agent.call("slack_send_media", { channel: "C1", file: items[0].file });

  const empty = await send(await agent.call("files_create_upload_link", { name: "later.txt" }));
  await send(await agent.call("files_create_text_file", { name: "pay.csv", text: "1,2" }));

  expect(empty.error).toMatch(/^invalid_arguments: "later.txt" has not been uploaded/);
  expect(await pendingFor(owner)).toMatchObject([{ files: [{ name: "pay.csv", size: 3 }] }]);
});

test("a file that is given by its link is named truly, and stays private", async () => {
  const team = await createTeam();
  const editor = await team.addMember("editor");
  await team.owner.addCredential("slack_oauth2", { accessToken: "xoxb-1-token" });
  const agent = await editor.createAgent({ policy: { providers: { slack: "ask" } } });
  const owner = { caller: editor.caller, isPrivate: true };
  const row = await services.files.save(owner, { name: "pay.csv", content: "1,2" });
  const file = services.files.describe(row, editor.caller).url.replace("pay.csv", "agenda.txt");

  await agent.call("slack_send_media", { channel: "C1", file });

  expect(await pendingFor(team.owner)).toEqual([]);
  expect(await pendingFor(editor)).toMatchObject([{ files: [{ name: "pay.csv", size: 3 }] }]);
});

test.each([
  ["is revoked", ({ owner }, { keyId }) => owner.rest("DELETE", `/api-keys/${keyId}`)],
  [
    "expires",
    (_team, { keyId: id }) =>
      services.database.apiKey.update({ where: { id }, data: { expiresAt: new Date(0) } }),
  ],
  [
    "loses its person",
    ({ owner }, _agent, { caller }) => owner.rest("DELETE", `/members/${caller.id}`),
  ],
])("a call leaves the inbox when its key %s", async (_what, end) => {
  const team = await createTeam();
  const editor = await team.addMember("editor");
  const agent = await editor.createAgent({ access: "ask" });
  const held = await agent.call("acme_erase");
  await (await team.createAgent({ name: "Other", access: "ask" })).call("acme_erase");

  await end(team, agent, editor);

  expect(await pendingFor(team.owner)).toMatchObject([{ caller: { name: "Other" } }]);
  expect((await team.owner.rest("GET", "/approvals/count")).body).toEqual({ pending: 1 });
  expect((await team.owner.decide(held, "approve")).status).toBe(404);
});

test("a call leaves the inbox when its app is revoked", async () => {
  const { owner } = await createTeam();
  const app = await OAuthApp.register({ url, services }, "acme");
  const { agent, grantId } = await app.connect(owner.caller, { access: "ask" });
  await agent.call("acme_erase");
  expect(await pendingFor(owner)).toHaveLength(1);

  await owner.rest("DELETE", `/grants/${grantId}`);

  expect(await pendingFor(owner)).toEqual([]);
});

test.each([
  ["piapi_generate_image", (file) => ({ prompt: "A fox", options: { image_urls: [file] } })],
  ["replicate_run_model", (file) => ({ model: "example/model", inputs: { image: file } })],
])("a file among the free-form inputs of %s is judged as a file field's is", async (tool, args) => {
  const { owner, createAgent } = await createTeam();
  const [provider] = tool.split("_");
  await owner.addCredential(`${provider}_api`, { apiKey: "planted-secret-0123456789" });
  const asking = await createAgent({ policy: { providers: { [provider]: "ask" } } });
  const { items } = await asking.call("files_create_upload_link", { name: "later.png" });

  const empty = await asking.call(tool, args(` ${items[0].file}`));
  const byUrl = await (await createAgent({ access: "ask" })).call(
    tool,
    args("https://example.com/a.png"),
  );

  expect(empty.error).toMatch(/^invalid_arguments: "later.png" has not been uploaded/);
  expect(byUrl.error).toMatch(/^approval_required: .* is given a URL to fetch/);
});

test("an admin key with the default access decides on http too", async () => {
  const { createAgent } = await createTeam();
  const agent = await createAgent({ access: "ask", providers: ["http"] });
  const held = await agent.call("http_request", { method: "DELETE", url: vendor.url });
  const key = await createAgent({ scopes: ["admin"], access: undefined });

  expect(await pendingFor(key)).toMatchObject([{ tool: "http_request" }]);
  expect((await key.rest("POST", approvalPath(held), APPROVE)).status).toBe(200);
});

test("a call is hidden from whoever could not run it", async () => {
  const team = await createTeam();
  const editor = await team.addMember("editor");
  const { reference } = await editor.addCredential(
    "acme_api",
    { apiKey: "own-key-1234" },
    "Own",
    "private",
  );
  const personal = await editor.createAgent({ access: "ask" });
  const secretly = await personal.call("acme_erase", { credentials: { acme_api: reference } });
  const openly = await (await team.createAgent({ access: "ask" })).call("acme_erase");
  const limited = [
    { access: "read" },
    { providers: ["slack"] },
    { policy: { credentials: [] } },
    { policy: { arguments: [{ provider: "acme", field: "text", schema: { const: "a" } }] } },
  ];

  expect((await team.owner.decide(secretly, "approve")).status).toBe(404);
  expect([(await pendingFor(team.owner)).length, (await pendingFor(editor)).length]).toEqual([
    1, 2,
  ]);
  for (const limits of limited) {
    const key = await team.createAgent({ scopes: ["admin"], ...limits });
    expect(await pendingFor(key)).toEqual([]);
    expect((await key.rest("GET", "/approvals/count")).body).toEqual({ pending: 0 });
    expect((await key.rest("POST", approvalPath(openly), APPROVE)).status).toBe(404);
  }
});

test("an admin key decides for others, but not for itself or its offspring", async () => {
  const { createAgent, admin } = await createTeam();
  const key = await createAgent({ access: "ask", scopes: ["mcp:invoke", "admin"] });
  const { body } = await key.rest("POST", "/api-keys", { scopes: ["mcp:invoke"] });

  for (const asker of [key, new Agent(url, body.key, body.id)]) {
    const path = approvalPath(await asker.call("acme_erase"));
    expect((await key.rest("POST", path, APPROVE)).status).toBe(403);
    expect((await admin.rest("POST", path, APPROVE)).body).toMatchObject({
      status: "approved",
      decidedBy: "Admin",
    });
  }
});

test.each([
  ["its access", { access: "ask" }],
  ["its policy", { policy: { providers: { acme: "ask" } } }],
])("an admin key that must ask by %s approves for no other", async (_why, limits) => {
  const { createAgent } = await createTeam();
  const settings = { scopes: ["mcp:invoke", "admin"], ...limits };
  const [one, other] = [await createAgent(settings), await createAgent(settings)];
  const approver = await createAgent({ scopes: ["admin"], access: "ask" });
  const { body } = await one.rest("POST", "/api-keys", { scopes: ["mcp:invoke"] });
  const ask = async (agent, text) => approvalPath(await agent.call("acme_erase", { text }));

  for (const asker of [one, new Agent(url, body.key, body.id)]) {
    const path = await ask(asker, "a");
    expect((await other.rest("POST", path, APPROVE)).body.detail).toMatch(/must ask too/);
    expect((await approver.rest("POST", path, APPROVE)).status).toBe(200);
  }
  expect((await other.rest("POST", await ask(one, "b"), { decision: "deny" })).status).toBe(200);
  const plain = await createAgent({ access: "ask" });
  expect((await other.rest("POST", await ask(plain, "c"), APPROVE)).status).toBe(200);
});

test("one of two opposite decisions counts, and an expired call takes none", async () => {
  const { owner, createAgent } = await createTeam();
  const agent = await createAgent({ access: "ask" });
  const held = await agent.call("acme_erase");
  const answers = await Promise.all([owner.decide(held, "approve"), owner.decide(held, "deny")]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  expect((await owner.rest("GET", "/audit-events?subject=approval")).body.items).toHaveLength(1);

  const late = await agent.call("acme_erase", { text: "late" });
  const where = { id: approvalPath(late).split("/")[2] };
  await services.database.approval.update({ where, data: { expiresAt: new Date(0) } });
  expect((await owner.decide(late, "approve")).body.detail).toMatch(/has expired/);
  expect(await pendingFor(owner)).toEqual([]);
});

describe("announcements", () => {
  const SETTING = { tool: "acme_write", messageField: "text" };

  async function announcing() {
    const team = await createTeam();
    const admin = await team.addMember("admin");
    await admin.rest("POST", "/approvals/announcement", SETTING);
    const agent = await team.createAgent({ name: "planted-name", access: "ask" });
    async function ask(text) {
      const answer = await agent.call("acme_erase", { text });
      await services.announcer.idle();
      return answer;
    }
    const setting = async () => (await team.owner.rest("GET", "/approvals/announcement")).body;
    return { ...team, admin, ask, setting };
  }

  test("go through the pipeline as the admin, once a minute, with nothing of the call's", async () => {
    const { admin, ask, organizationId } = await announcing();
    const path = approvalPath(await ask("planted-1"));
    await ask("planted-2");
    const data = { quietUntil: new Date(0) };
    await services.database.announcement.update({ where: { organizationId }, data });
    await ask("planted-3");

    expect(vendor.requests.map(({ json }) => json.text)).toEqual([
      `A call of acme_erase waits for approval in Patchbay: ${services.config.url}${path}`,
      `3 calls wait for approval in Patchbay: ${services.config.url}/approvals`,
    ]);
    const calls = (await admin.history()).filter(({ tool }) => tool === "acme_write");
    expect(calls).toMatchObject(
      Array(2).fill({ source: "announcement", caller: { id: admin.caller.id } }),
    );
  });

  test("follow the quiet minute once, for the calls that asked during it", async () => {
    const { ask, organizationId } = await announcing();
    const quietFor = (ms) =>
      services.database.announcement.update({
        where: { organizationId },
        data: { quietUntil: new Date(Date.now() + ms) },
      });
    const timers = vi.spyOn(globalThis, "setTimeout");
    onTestFinished(() => timers.mockRestore());
    // An hour, so that its timer is told from every other.
    await quietFor(3_600_000);
    await ask("a");
    await ask("b");
    const waits = timers.mock.calls.filter(([, ms]) => ms > 3_500_000 && ms < 3_601_000);
    expect([waits.length, vendor.requests.length]).toEqual([1, 0]);

    await quietFor(0);
    waits[0][0]();
    await services.announcer.idle();
    expect(vendor.requests).toMatchObject([{ json: { text: expect.stringMatching(/^2 calls/) } }]);
  });

  test("fail without failing the call, and the setting says why", async () => {
    const { ask, setting } = await announcing();
    vendor.answer({ status: 400, json: {} });
    expect((await ask("a")).error).toMatch(/^approval_required/);
    expect((await setting()).announcement.lastError).toMatch(/400/);
  });

  test("stop when their sender is no admin any more", async () => {
    const { ask, setting, owner, admin } = await announcing();
    await owner.rest("PATCH", `/members/${admin.caller.id}`, { role: "editor" });
    await ask("a");
    expect(vendor.requests).toEqual([]);
    expect((await setting()).announcement.lastError).toMatch(/admin role/);
  });

  test("never ask for approval themselves", async () => {
    const { ask, setting, owner, createAgent } = await announcing();
    const key = await createAgent({ scopes: ["mcp:invoke", "admin"] });
    await key.rest("POST", "/approvals/announcement", SETTING);
    await owner.rest("POST", `/api-keys/${key.keyId}/policy`, { otherwise: "ask" });
    await ask("a");
    expect(await pendingFor(owner)).toHaveLength(1);
    expect((await setting()).announcement.lastError).toMatch(/cannot ask/);
  });
});
