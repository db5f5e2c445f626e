import { describe, expect, test } from "vitest";
import { startAcme } from "@/testing/acme";
import { OAuthApp } from "@/testing/oauth-app";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";

const patchbay = await startAcme();
const { vendor, createTeam, url, services } = patchbay;

const SERVER = "toolset-support";

async function teamWith(tools) {
  const team = await createTeam();
  const { body } = await team.owner.rest("POST", "/toolsets", { name: "Support", tools });
  const path = `/toolsets/${body.id}`;
  const change = (changes) => team.owner.rest("PATCH", path, changes);
  const app = await OAuthApp.register(patchbay, SERVER);
  return { ...team, path, change, app };
}

const namesFor = async (agent) => (await agent.listTools(SERVER)).map(({ name }) => name);

describe.each(Object.entries(OFFICIAL_CLIENTS))("the official client %s", (_version, open) => {
  const connect = ({ key }) => open(`${url}/${SERVER}/mcp`, { authorization: `Bearer ${key}` });

  test("gets the tools directly, with a job's get_job", async () => {
    const { admin } = await teamWith(["veo_generate_video", "acme_write"]);
    const client = await connect(admin);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      "acme_write",
      "veo_generate_video",
      "veo_get_job",
    ]);
    vendor.answer(({ json }) => ({ json }));
    const result = await client.callTool({ name: "acme_write", arguments: { text: "a" } });
    expect(result.structuredContent).toEqual({ items: [{ text: "a" }] });
    expect(await admin.history()).toMatchObject([{ tool: "acme_write" }]);
  });

  test("with a grant can call nothing outside the toolset", async () => {
    const { owner, app } = await teamWith(["acme_read"]);
    const { agent } = await app.connect(owner.caller);
    const client = await connect(agent);
    vendor.answer({ json: { text: "a" } });

    expect((await client.callTool({ name: "acme_read" })).isError).toBeUndefined();
    for (const name of ["acme_write", "system_current_time", "call_write_tool"]) {
      await expect(client.callTool({ name })).rejects.toMatchObject({ code: -32602 });
    }
    for (const other of ["acme", ""]) expect(await app.statusOf(agent.key, other)).toBe(401);
    expect((await agent.rest("POST", "/tools/acme_write", {})).status).toBe(401);
    expect(vendor.requests).toHaveLength(1);
  });
});

test.for([
  [{}, ["acme_read", "acme_write", "http_get"]],
  [{ access: "read" }, ["acme_read"]],
  [{ providers: ["http"] }, ["http_get"]],
  [{ policy: { tools: { acme_read: "deny" } } }, ["acme_write", "http_get"]],
])("a key with %j is shown %j", async ([settings, names]) => {
  const { createAgent } = await teamWith(["acme_read", "acme_write", "http_get"]);
  expect(await namesFor(await createAgent(settings))).toEqual(names);
});

test("an edit reaches a grant at once, within the providers that were approved", async () => {
  const { owner, admin, app, change } = await teamWith(["acme_read"]);
  const { agent } = await app.connect(owner.caller);
  expect(await namesFor(agent)).toEqual(["acme_read"]);

  await change({ tools: ["acme_write", "http_get", "slack_list_channels"] });

  expect(await namesFor(admin)).toHaveLength(3);
  expect(await namesFor(agent)).toEqual(["acme_write"]);
  const refused = await agent.rpc(SERVER, "tools/call", { name: "http_get" });
  expect((await refused.json()).error.code).toBe(-32602);
});

test("a grant gets http only if its person ticks it, and it is on offer", async () => {
  const { owner, app, change } = await teamWith(["acme_read"]);
  await expect(app.connect(owner.caller, { optIns: ["http"] })).rejects.toThrow(/does not offer/);
  const id = await app.ask();
  await change({ tools: ["acme_read", "http_get"] });

  const form = { organization: owner.caller.organizationId, access: "full" };
  const callback = new URL(await services.consent.approve(id, owner.caller.userId, form));
  await app.exchange(callback);
  expect((await owner.rest("GET", "/grants")).body.items[0].providers).toEqual(["acme"]);

  const { agent } = await app.connect(owner.caller, { access: "ask", optIns: ["http"] });
  expect(await namesFor(agent)).toEqual(["acme_read", "http_get"]);
});

test("deleting one ends its grants for good, and only its own organization's", async () => {
  const [ours, theirs] = [await teamWith(["acme_read"]), await teamWith(["acme_write"])];
  const { agent } = await ours.app.connect(ours.owner.caller);
  const other = await theirs.app.connect(theirs.owner.caller);
  expect(await namesFor(agent)).toEqual(["acme_read"]);

  await ours.owner.rest("DELETE", ours.path);
  expect(await ours.app.statusOf(ours.admin.key, SERVER)).toBe(404);
  await ours.owner.rest("POST", "/toolsets", { name: "Support", tools: ["acme_erase"] });

  expect(await ours.app.statusOf(agent.key, SERVER)).toBe(401);
  expect(await namesFor(other.agent)).toEqual(["acme_write"]);
});

test("each change is in the audit log", async () => {
  const { owner, path, change } = await teamWith(["acme_read"]);
  await change({ name: "Help", tools: ["acme_write"] });
  await change({ name: "Help" });
  await owner.rest("DELETE", path);
  const { items } = (await owner.rest("GET", "/audit-events?subject=toolset")).body;
  expect(items.map(({ action, detail }) => [action, detail])).toEqual([
    ["toolset.deleted", null],
    ["toolset.changed", "renamed from Support; added acme_write; removed acme_read"],
    ["toolset.created", "acme_read"],
  ]);
});

test("an editor changes their own, whose URL stays", async () => {
  const editor = await (await createTeam()).addMember("editor");
  const input = { name: " Café & Bar ", tools: [" ACME_read", "acme_read"] };
  const { body } = await editor.rest("POST", "/toolsets", input);
  expect(body).toMatchObject({ slug: "cafe-bar", tools: ["acme_read"], mayChange: true });
  const renamed = await editor.rest("PATCH", `/toolsets/${body.id}`, { name: "Other" });
  expect(renamed.body).toEqual({ ...body, name: "Other", revision: expect.any(String) });
});

test("an edit of an older revision does not bring back a tool that was removed", async () => {
  const { owner, admin, path, change } = await teamWith(["acme_read", "acme_write"]);
  const { tools, revision } = (await owner.rest("GET", path)).body;

  const first = await change({ tools: ["acme_read"], baseRevision: revision });
  const stale = await change({ tools: [...tools, "acme_list"], baseRevision: revision });

  expect([stale.status, stale.body.detail]).toEqual([400, expect.stringContaining("has changed")]);
  expect(await namesFor(admin)).toEqual(["acme_read"]);
  expect((await change({ tools, baseRevision: first.body.revision })).status).toBe(200);
});

test("the longest URL name is served", async () => {
  const { owner, admin } = await createTeam();
  const input = { name: "a".repeat(100), tools: ["acme_read"] };
  const { body } = await owner.rest("POST", "/toolsets", input);
  expect(await admin.listTools(`toolset-${body.slug}`)).toHaveLength(1);
});

test.for([
  [{ name: "support!" }, /Another toolset has the URL name "support"/],
  [{ name: "支援" }, /Give a URL name/],
  [{ slug: "a/b" }, /"slug"/],
  [{ tools: [] }, /"tools"/],
  [{ tools: ["acme_absent"] }, /no tool "acme_absent"/],
  [{ tools: Array.from({ length: 201 }, () => "acme_read") }, /"tools".*200/],
])("says what is wrong with a new one (%#)", async ([input, reason]) => {
  const { owner } = await teamWith(["acme_read"]);
  const valid = { name: "New", tools: ["acme_read"] };
  const { status, body } = await owner.rest("POST", "/toolsets", { ...valid, ...input });
  expect([status, body.detail]).toEqual([400, expect.stringMatching(reason)]);
});
