import { beforeEach, describe, expect, test } from "vitest";
import { startAcme } from "@/testing/acme";
import type { RestClient } from "@/testing/rest-client";

const { vendor, createTeam, services } = await startAcme();
beforeEach(() => vendor.answer({ json: { text: "done" } }));

async function add(person: RestClient, settings = {}) {
  const defaults = { type: "acme_oauth2", name: "Diary", data: { accessToken: "diary-token-1" } };
  const { body } = await person.rest("POST", "/credentials", { ...defaults, ...settings });
  return { ...body, path: `/credentials/${body.id}` };
}

const using = (reference: string) => ({ credentials: { acme_oauth2: reference } });
const stored = async (id: string) =>
  services.credentials.peek(
    await services.database.credential.findUniqueOrThrow({ where: { id } }),
  );

describe("a private credential", async () => {
  const team = await createTeam();
  const editor = await team.addMember("editor");
  const agent = await editor.createAgent();
  const reader = await editor.createAgent({ access: "read" });
  const [shared] = (await editor.rest("GET", "/credentials")).body.items;
  const diary = await add(editor, { visibility: "private" });

  test("is offered to its person's keys, and used by them", async () => {
    const offer = `\\"Diary\\" (private) is ${diary.reference}`;
    expect(JSON.stringify(await agent.listTools("acme"))).toContain(offer);
    expect((await agent.call("acme_read")).error).toContain(diary.reference);
    await agent.call("acme_read", using(diary.reference));
    expect(vendor.requests).toMatchObject([{ headers: { authorization: "Bearer diary-token-1" } }]);
  });

  test("does not exist for the owner or the owner's keys", async () => {
    for (const [method, path] of [
      ["GET", diary.path],
      ["PATCH", diary.path],
      ["DELETE", diary.path],
      ["POST", `${diary.path}/test`],
    ]) {
      expect((await team.owner.rest(method, path)).status).toBe(404);
    }
    const { error } = await team.admin.call("acme_read", using(diary.reference));
    expect(error).toContain("names no credential");
    expect(vendor.requests).toEqual([]);

    expect(await team.admin.call("acme_read")).toEqual({ items: [{ text: "done" }] });
    const seen = JSON.stringify([
      await team.admin.listTools("acme"),
      await team.owner.rest("GET", "/credentials"),
      await services.database.auditEvent.findMany(),
    ]);
    expect(seen).toContain(shared.id);
    expect(seen).not.toContain(diary.id);
  });

  test.each([
    ["used it", agent, "acme_read", using(diary.reference), true],
    ["used the shared one", agent, "acme_read", using(shared.reference), false],
    ["named none", agent, "acme_read", {}, true],
    ["named it beside a bad field", agent, "acme_read", { ...using(diary.reference), x: 1 }, true],
    ["named the shared one so", agent, "acme_read", { ...using(shared.reference), x: 1 }, false],
    ["cut its reference short", agent, "acme_read", using(diary.reference.slice(0, -1)), true],
    ["misspelt the tool", agent, "acme_raed", using(diary.reference), true],
    ["was denied the tool", reader, "acme_write", {}, true],
    ["was refused by another provider", agent, "slack_send_message", {}, false],
    ["was another person's", team.admin, "acme_read", { x: 1 }, false],
  ])("and the privacy of a call that %s", async (_name, caller, tool, args, isPrivate) => {
    await caller.call(tool, args);
    const row = await services.database.execution.findFirst({ orderBy: { id: "desc" } });
    expect(row).toMatchObject({ tool, privateToId: isPrivate ? editor.caller.userId : null });
  });
});

test("sharing and making private take effect at once, and only the adder does either", async () => {
  const { owner, admin, addMember, organizationId } = await createTeam();
  const editor = await addMember("editor");
  const { path, reference, id } = await add(editor, { visibility: "private" });
  const attempt = async () => (await admin.call("acme_read", using(reference))).error ?? "ran";
  expect(await attempt()).toContain("names no credential");

  await editor.rest("PATCH", path, { visibility: "shared", name: "Notes" });
  expect(await attempt()).toBe("ran");
  expect((await owner.rest("PATCH", path, { visibility: "private" })).status).toBe(403);
  await editor.rest("PATCH", path, { visibility: "private", name: "Diary" });
  expect(await attempt()).toContain("names no credential");

  const events = await services.database.auditEvent.findMany({
    where: { organizationId, targetId: id },
    orderBy: { id: "asc" },
  });
  const entries = events.map(({ targetName, detail }) => `${targetName}: ${detail}`);
  expect(entries).toEqual(["Notes: made shared", "Notes: made private"]);
});

test("a shared credential is managed by its adder and admins, and only used by others", async () => {
  const { addMember } = await createTeam();
  const adder = await addMember("editor");
  const data = { accessToken: "planted-token", clientId: "client-1" };
  const { path } = await add(adder, { data });

  async function attempts(person: RestClient) {
    const { canManage, fields, secretsSet } = (await person.rest("GET", path)).body;
    const renamed = await person.rest("PATCH", path, { name: "Renamed" });
    expect(JSON.stringify(renamed.body)).not.toContain("planted");
    const tested = await person.rest("POST", `${path}/test`);
    return [canManage, fields, secretsSet, renamed.status, tested.status];
  }
  const other = await addMember("editor");
  const admin = await addMember("admin");
  const managing = [true, { clientId: "client-1" }, ["accessToken"], 200, 200];
  expect(await attempts(adder)).toEqual(managing);
  expect(await attempts(admin)).toEqual(managing);
  expect(await attempts(other)).toEqual([false, null, null, 403, 403]);
  expect((await other.rest("DELETE", path)).status).toBe(403);
  expect((await admin.rest("DELETE", path)).status).toBe(204);
});

test("a taken name is numbered when added and refused when chosen later", async () => {
  const { owner, addMember } = await createTeam();
  const editor = await addMember("editor");
  const added = await Promise.all([1, 2, 3].map(() => add(owner, { name: "main" })));
  expect(added.map(({ name }) => name).sort()).toEqual(["main (2)", "main (3)", "main (4)"]);
  const clash = /Another credential of this type is named/;
  expect((await owner.rest("PATCH", added[0].path, { name: " MAIN" })).body.detail).toMatch(clash);

  const diary = await add(editor, { visibility: "private" });
  expect((await add(owner)).name).toBe("Diary");
  const sharing = await editor.rest("PATCH", diary.path, { visibility: "shared" });
  expect(sharing.body.detail).toMatch(clash);
});

describe("replacing fields", async () => {
  const { owner } = await createTeam();
  const login = { host: "db.example.com", database: "shop", user: "agent", password: "first" };
  const postgres = { type: "postgres_api", data: { ...login, port: 6432, tls: "verify" } };
  const http = { type: "http_api", data: { origin: "https://api.example.com", apiKey: "first" } };
  const expiresAt = "2999-01-01T00:00:00Z";
  const oauth = { data: { accessToken: "first", refreshToken: "refresh", expiresAt } };

  test.each([
    [postgres, { host: "other.example.com" }, /Changing "host" .* enter "password" again/],
    [postgres, { port: null, password: "" }, /Changing "port" .* enter "password" again/],
    [postgres, { tls: "off", user: "root", password: " " }, /Changing "user", "tls"/],
    [postgres, { caCertificate: "x", password: null }, /Changing "caCertificate"/],
    [postgres, { host: "", password: "second" }, /"host" is required/],
    [postgres, { host: "postgres://db", password: "second" }, /not a connection URL/],
    [postgres, { pasword: "" }, /"pasword" is not a field/],
    [http, { origin: "https://other.example.com" }, /Changing "origin" .* "apiKey" again/],
    [http, { scheme: "query", name: "key" }, /Changing "scheme", "name"/],
    [oauth, { clientId: "other", accessToken: "second" }, /enter "refreshToken" again/],
  ])("refuses edit %#, %j → %j", async (settings, data, message) => {
    const { id, path } = await add(owner, settings);
    const before = await stored(id);
    const { status, body } = await owner.rest("PATCH", path, { data });
    expect([status, body.detail]).toEqual([400, expect.stringMatching(message)]);
    expect(await stored(id)).toEqual(before);
  });

  test.each([
    [postgres, { password: "" }, {}],
    [postgres, { host: " db.example.com ", port: "6432", caCertificate: "", password: null }, {}],
    [postgres, { password: "second" }, { password: "second" }],
    [postgres, { port: "", password: "first" }, { port: 5432 }],
    [oauth, { accessToken: "second" }, { accessToken: "second", expiresAt: undefined }],
    [oauth, { accessToken: "second", expiresAt }, { accessToken: "second", expiresAt: undefined }],
    [oauth, { refreshToken: "second" }, { refreshToken: "second" }],
    [
      oauth,
      { accessToken: "second", expiresAt: "3000-01-01T00:00:00Z" },
      { accessToken: "second", expiresAt: "3000-01-01T00:00:00Z" },
    ],
  ])("applies edit %#, %j → %j", async (settings, data, change) => {
    const { id, path } = await add(owner, settings);
    expect((await owner.rest("PATCH", path, { data })).status).toBe(200);
    expect(await stored(id)).toEqual({ ...settings.data, ...change });
  });

  test("keeps every one of several edits made at once", async () => {
    const { id, path } = await add(owner);
    const data = { accessToken: "a-2", refreshToken: "r-2", clientSecret: "c-2" };
    const edits = Object.entries(data).map(([name, value]) => ({ data: { [name]: value } }));
    await Promise.all([...edits, { name: "New" }].map((edit) => owner.rest("PATCH", path, edit)));
    expect(await stored(id)).toEqual(data);
    expect((await owner.rest("GET", path)).body.name).toBe("New");
  });

  test("mends a credential that no longer decrypts", async () => {
    const { id, path } = await add(owner);
    await services.database.credential.update({ where: { id }, data: { keyVersion: 99 } });
    expect((await owner.rest("GET", path)).body.secretsSet).toEqual([]);
    await owner.rest("PATCH", path, { data: { accessToken: "second" } });
    expect(await stored(id)).toEqual({ accessToken: "second" });
  });
});
