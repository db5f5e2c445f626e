import { beforeEach, expect, test } from "vitest";
import { startAcme } from "@/testing/acme";
import { Agent } from "@/testing/agent";

const { url, vendor, services, createTeam } = await startAcme();
const { owner, createAgent } = await createTeam();
beforeEach(() => vendor.answer({ json: { text: "done" } }));

const MANAGER = { scopes: ["mcp:invoke", "admin"] };
const onlyText = (...texts) => ({
  arguments: [{ provider: "acme", field: "text", schema: { enum: texts } }],
});
const setPolicy = (who, { keyId }, policy) => who.rest("POST", `/api-keys/${keyId}/policy`, policy);

async function offspringOf(parent, policy?) {
  const settings = { scopes: ["mcp:invoke"], access: "full", policy };
  const { body } = await parent.rest("POST", "/api-keys", settings);
  return new Agent(url, body.key, body.id);
}

test("a denied tool is in no list, and looks unknown over MCP and REST", async () => {
  const agent = await createAgent({ policy: { tools: { acme_write: "deny" } } });

  expect((await agent.call("acme_write")).error).toMatch(/^-32602: Unknown tool/);
  expect((await agent.rest("POST", "/tools/acme_write")).status).toBe(404);
  const lists = [await agent.listTools("acme"), (await agent.rest("GET", "/providers")).body];
  for (const list of lists.map((one) => JSON.stringify(one))) {
    expect([list.includes("acme_read"), list.includes("acme_write")]).toEqual([true, false]);
  }
  expect(vendor.requests).toEqual([]);
});

test("a rule sees the arguments as the tool would, defaults included", async () => {
  const agent = await createAgent({ policy: onlyText("7") });

  expect((await agent.call("acme_write", { text: 7 })).error).toBeUndefined();
  for (const args of [{ text: "8" }, {}, { text: null }]) {
    expect((await agent.call("acme_write", args)).error).toMatch(/^forbidden: .*be one of "7"/);
    expect((await agent.rest("POST", "/tools/acme_write", args)).status).toBe(403);
  }
  expect(vendor.requests).toHaveLength(1);
});

test.each([
  [
    "slack_delete_message",
    { channel: "C1", messageId: "https://a.slack.com/archives/C2/p1712345678000100" },
  ],
  ["slack_send_message", { channel: "https://a.slack.com/archives/C2?C1", text: "Hi" }],
  ["github_get_issue", { number: "https://github.com/other/app/issues/1" }],
  ["github_get_issue", { repository: "team/app", number: "other/app#1" }],
  ["github_search_repositories", { query: "other/app" }],
])("%s cannot reach another place with %j", async (tool, args) => {
  const team = await createTeam();
  await team.admin.addCredential("slack_oauth2", { accessToken: "xoxb-1-token" });
  await team.admin.addCredential("github_api", { apiKey: "github_pat_0123456789" });
  const rules = [
    { provider: "slack", field: "channel", schema: { enum: ["C1"] } },
    { provider: "github", field: "repository", schema: { const: "team/app" } },
  ];
  const agent = await team.createAgent({ policy: { arguments: rules } });
  expect((await agent.call(tool, args)).error).toMatch(
    /^(forbidden: A policy|-32602: Unknown tool|invalid_arguments: .* is in )/,
  );
});

test("a policy chooses the credentials, and the others look absent", async () => {
  const team = await createTeam();
  const [main] = (await team.owner.rest("GET", "/credentials")).body.items;
  const second = await team.admin.addCredential(
    "acme_oauth2",
    { accessToken: "second-token" },
    "B",
  );
  const agent = await team.createAgent({ policy: { credentials: [second.id] } });

  await agent.call("acme_read");
  const { error } = await agent.call("acme_read", { credentials: { acme_oauth2: main.reference } });

  expect(error).toMatch(/names no credential/);
  expect(vendor.requests).toMatchObject([{ headers: { authorization: "Bearer second-token" } }]);
});

test("a key's offspring follow its policy as it changes, whatever their own says", async () => {
  const parent = await createAgent(MANAGER);
  const child = await offspringOf(parent, { tools: { acme_write: "allow" } });
  expect((await child.call("acme_write")).error).toBeUndefined();

  await setPolicy(owner, parent, { providers: { acme: "deny" } });
  expect((await child.call("acme_write")).error).toMatch(/Unknown tool/);
  await setPolicy(owner, parent, {});
  expect((await child.call("acme_write")).error).toBeUndefined();
});

test("a key loosens only the keys that it made, and invites nobody", async () => {
  const policy = onlyText("a");
  const [key, sibling] = [await createAgent({ ...MANAGER, policy }), await createAgent({ policy })];
  const child = await offspringOf(key, { otherwise: "deny" });

  expect((await setPolicy(key, key, {})).status).toBe(403);
  expect((await setPolicy(key, sibling, {})).status).toBe(403);
  expect((await setPolicy(child, key, {})).status).toBe(403);
  expect((await setPolicy(key, child, {})).status).toBe(200);
  expect((await child.call("acme_write", { text: "b" })).error).toMatch(/^forbidden/);
  const invitation = { email: "new@example.com", role: "editor" };
  expect((await key.rest("POST", "/invitations", invitation)).status).toBe(403);
});

test("the files operations follow a policy on the files tools", async () => {
  const agent = await createAgent({ policy: { providers: { files: "deny" } } });
  const { id } = await services.files.save(owner, { name: "a.txt", content: "A" });
  const answers = [
    await agent.rest("GET", "/files"),
    await agent.rest("GET", `/files/${id}`),
    await agent.rest("POST", "/files", { name: "a.txt" }),
    await agent.rest("DELETE", `/files/${id}`),
  ];
  for (const { body } of answers) expect(body.detail).toMatch(/policy limits files_/);
});

test("the view says what each tool does under every limit, and the change is audited", async () => {
  const agent = await createAgent({ access: "ask" });
  const { body } = await setPolicy(owner, agent, {
    ...onlyText("a"),
    tools: { acme_read: "deny" },
  });

  const { accounts, tools } = body.providers.find(({ id }) => id === "acme");
  expect(accounts).toEqual(["Main"]);
  expect(Object.fromEntries(tools.map((tool) => [tool.name, tool]))).toMatchObject({
    acme_write: { effect: "allow", rules: ['"text" must be one of "a"'] },
    acme_erase: { effect: "ask", reason: expect.stringContaining("access level") },
    acme_read: { effect: "deny", reason: "By its policy." },
    acme_list: { effect: "deny", reason: expect.stringContaining("lacks a field") },
  });
  expect((await owner.rest("GET", "/audit-events?limit=1")).body.items).toMatchObject([
    { action: "key.policy_changed", detail: expect.stringContaining("deny acme_read") },
  ]);
});

test("an edit of an older revision does not undo a newer one", async () => {
  const agent = await createAgent();
  const { revision } = (await owner.rest("GET", `/api-keys/${agent.keyId}/policy`)).body;
  const save = (tools, baseRevision) => setPolicy(owner, agent, { tools, baseRevision });

  const first = await save({ acme_write: "deny" }, revision);
  const stale = await save({ acme_read: "ask" }, revision);

  expect([stale.status, stale.body.detail]).toEqual([400, expect.stringContaining("has changed")]);
  expect((await agent.call("acme_write")).error).toMatch(/Unknown tool/);
  expect((await save({ acme_read: "ask" }, first.body.revision)).status).toBe(200);
});

test("a grant's policy applies at once", async () => {
  const id = await services.grants.create(owner.caller, {
    client: { id: "client", name: "App", host: "app.example.com" },
    server: services.servers.builtIn.get("/acme/mcp"),
    scopes: ["mcp:invoke"],
    access: "full",
    expiresAt: new Date(Date.now() + 60_000),
  });
  const [token, expiresAt] = [`pba_${"0".repeat(48)}`, new Date(Date.now() + 60_000)];
  await services.grants.addToken(token, { grantId: id, expiresAt }, expiresAt);
  const app = new Agent(url, token, id);
  expect((await app.call("acme_write", { text: "b" })).error).toBeUndefined();

  await owner.rest("POST", `/grants/${id}/policy`, onlyText("a"));
  expect((await app.call("acme_write", { text: "b" })).error).toMatch(/^forbidden/);
});

test("an edit may keep the limits on a tool that is gone, but add none", async () => {
  const agent = await createAgent();
  const gone = {
    tools: { pets_delete: "deny" },
    arguments: [{ tool: "pets_add", field: "name", schema: { const: "Rex" } }],
  };
  const data = { policy: JSON.stringify(gone) };
  await services.database.apiKey.update({ where: { id: agent.keyId }, data });

  const edited = await setPolicy(owner, agent, { ...gone, otherwise: "ask" });
  const misspelt = await setPolicy(owner, agent, { tools: { pets_delet: "deny" } });

  expect(edited.body.policy).toEqual({ ...gone, otherwise: "ask" });
  expect(misspelt.body.detail).toContain('There is no tool "pets_delet"');
});
