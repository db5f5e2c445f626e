import { expect, test } from "vitest";
import { SCOPES } from "@/lib/access/caller";
import { newId } from "@/lib/infra/ids";
import { ACME_TOKEN, startAcme } from "@/testing/acme";
import { OPERATIONS } from "./routes";

const { vendor, createTeam } = await startAcme();

const READERS = ["platform:read", "platform:write", "admin"];
const SCOPES_ALLOWED: Record<string, string[]> = {
  // A key cannot make keys.
  "POST /api-keys": [],
  "GET /api-keys": ["admin"],
  "DELETE /api-keys/:id": ["admin"],
  "POST /credentials": ["admin"],
  "GET /credentials": READERS,
  "GET /credentials/:id": READERS,
  "DELETE /credentials/:id": ["admin"],
  "POST /credentials/:id/test": ["admin"],
  "GET /executions": READERS,
  "GET /executions/:id": READERS,
};

const { admin, createAgent } = await createTeam();
const stranger = (await createTeam()).admin;
await admin.call("system_current_time");

test.each(OPERATIONS)("$method $path takes its scopes only", async ({ method, path }) => {
  const body = method === "POST" ? { scopes: ["mcp:invoke"] } : undefined;
  const allowed = [];
  for (const scope of SCOPES) {
    const agent = await createAgent({ scopes: [scope] });
    const { status } = await agent.rest(method, path.replace(":id", newId()), body);
    if (status !== 403) allowed.push(scope);
  }
  expect(allowed).toEqual(SCOPES_ALLOWED[`${method} ${path}`]);
});

test.each(OPERATIONS.filter(({ path }) => path.includes(":id")))(
  "$method $path works for its organization only, and returns no secret",
  async ({ method, path }) => {
    await createAgent();
    await admin.addCredential("acme_oauth2", { accessToken: ACME_TOKEN });
    vendor.answer({ json: { text: ACME_TOKEN } });
    const collection = path.slice(0, path.indexOf("/:id"));
    const own = (await admin.rest("GET", collection)).body;
    const target = path.replace(":id", own.items[0].id);

    expect(await stranger.rest(method, target)).toMatchObject({ body: { code: "not_found" } });
    expect(JSON.stringify(await stranger.rest("GET", collection))).not.toContain(own.items[0].id);
    expect(vendor.requests).toEqual([]);

    const answer = await admin.rest(method, target);
    expect(answer.status).toBe(method === "DELETE" ? 204 : 200);
    expect(JSON.stringify([own, answer.body])).not.toMatch(/planted|sealed/);
  },
);

test("saving a credential calls no vendor, and testing it does", async () => {
  vendor.answer({ json: { text: "Sales bot" } }, { status: 401 });
  const { id, reference } = await admin.addCredential("Acme_OAuth2 ", { accessToken: " t-1\r\n" });
  expect(reference).toBe(`credential:organization:${id}`);
  expect(vendor.requests).toEqual([]);

  const tryIt = () => admin.rest("POST", `/credentials/${id}/test`);
  expect((await tryIt()).body).toEqual({ account: "Sales bot" });
  expect(vendor.requests[0]?.headers.authorization).toBe("Bearer t-1");
  expect(await tryIt()).toMatchObject({ status: 422, body: { code: "reconnect_required" } });
});

test.each([
  [{ type: "absent" }, /"type" must be one of: .*acme_api/],
  [{ data: {} }, /"accessToken" is required/],
  [{ data: { accessToken: "planted secret" } }, /"accessToken" is not in the expected form/],
  [{ data: "planted" }, /"data" must be object/],
  [{ name: "a\0b" }, /"name" is not in the expected form/],
])("a credential with %j is refused", async (change, message) => {
  const valid = { type: "acme_oauth2", name: "Main", data: { accessToken: "t-1" } };
  const { status, body } = await admin.rest("POST", "/credentials", { ...valid, ...change });
  expect([status, body.detail]).toEqual([400, expect.stringMatching(message)]);
  expect(body.detail).not.toContain("planted");
});

test("half a surrogate pair in a name is stored as a replacement character", async () => {
  const { id } = await admin.addCredential("acme_api", { apiKey: "k" }, "a\ud800b");
  expect((await admin.rest("GET", `/credentials/${id}`)).body.name).toBe("a\uFFFDb");

  await (await createAgent({ name: "a\ud800b" })).call("system_current_time");
  expect(await admin.history(1)).toMatchObject([{ caller: { name: "a\uFFFDb" } }]);
});

test("a key without admin sees only its own calls", async () => {
  const agent = await createAgent({ scopes: ["mcp:invoke", "platform:read"] });
  await agent.call("system_current_time");
  await admin.call("system_current_time");
  const [others, own] = await admin.history(2);

  expect(await agent.history()).toEqual([own]);
  expect((await agent.rest("GET", `/executions/${own.id}`)).body).toEqual(own);
  expect((await agent.rest("GET", `/executions/${others.id}`)).status).toBe(404);
});

test("pages run newest first, and new rows shift nothing", async () => {
  const agent = (await createTeam()).admin;
  for (const _ of [1, 2, 3, 4]) await agent.call("system_current_time");
  const all = await agent.history();
  const ids = all.map(({ id }: { id: string }) => id);
  expect(ids).toEqual(ids.toSorted().reverse());

  const first = (await agent.rest("GET", "/executions?limit=2")).body;
  await agent.call("system_current_time");
  const last = (await agent.rest("GET", `/executions?limit=2&cursor=${first.nextCursor}`)).body;

  expect([...first.items, ...last.items]).toEqual(all);
  expect(last.nextCursor).toBeNull();
});
