import { expect, onTestFinished, test, vi } from "vitest";
import { Agent } from "@/testing/agent";
import { startPatchbay } from "@/testing/patchbay";
import type { RestClient } from "@/testing/rest-client";

const { url, services, createTeam } = await startPatchbay({
  env: { PATCHBAY_CALLS_PER_MINUTE: "3" },
});
const { owner, createAgent, addMember } = await createTeam();

const attempt = async (agent: Agent) => (await agent.call("system_current_time")).error ?? "ran";
const make = (maker: RestClient, settings = {}) =>
  maker.rest("POST", "/api-keys", { scopes: ["mcp:invoke"], ...settings });
const rotate = (caller: RestClient, { keyId }: Agent) =>
  caller.rest("POST", `/api-keys/${keyId}/rotate`);
const revoke = (caller: RestClient, { keyId }: Agent) =>
  caller.rest("DELETE", `/api-keys/${keyId}`);
const agentOf = ({ body }) => new Agent(url, body.key, body.id);
const createParent = (settings = {}) =>
  createAgent({ scopes: ["mcp:invoke", "admin"], ...settings });

const SOON = new Date(Date.now() + 3_600_000).toISOString();
const LATER = new Date(Date.now() + 7_200_000).toISOString();

test("an editor has only their own keys, and cannot give admin", async () => {
  const editor = await addMember("editor");
  const others = await createAgent();
  const own = agentOf(await make(editor));

  expect((await editor.rest("GET", "/api-keys")).body.items).toMatchObject([{ id: own.keyId }]);
  expect((await rotate(editor, others)).status).toBe(404);
  expect((await revoke(editor, others)).status).toBe(404);
  expect((await make(editor, { scopes: ["admin"] })).body.detail).toMatch(/needs the admin role/);
  expect((await rotate(editor, own)).status).toBe(200);
  expect((await revoke(editor, own)).status).toBe(204);
});

test("an admin sees whose a key is and revokes it, but cannot rotate it", async () => {
  const editor = await addMember("editor");
  const agent = await editor.createAgent();

  const [listed] = (await owner.rest("GET", "/api-keys")).body.items;
  expect(listed.owner).toEqual({ id: editor.caller.id, email: editor.caller.name });
  expect((await rotate(owner, agent)).status).toBe(403);
  expect(await attempt(agent)).toBe("ran");
  await revoke(owner, agent);
  expect(await attempt(agent)).toMatch(/was revoked/);
});

test("rotating ends the old secret at once, keeps the settings, and is audited", async () => {
  const made = await make(owner, { access: "read", providers: ["system"], expiresAt: SOON });
  const old = agentOf(made);
  expect(await attempt(old)).toBe("ran");

  const rotated = await rotate(owner, old);
  const { key, hint, lastUsedAt } = rotated.body;
  expect(rotated.body).toEqual({ ...made.body, key, hint, lastUsedAt });
  expect(await attempt(old)).toMatch(/is not valid/);
  expect(await attempt(agentOf(rotated))).toBe("ran");

  for (const _ of [1, 2]) await revoke(owner, old);
  expect((await rotate(owner, old)).body.detail).toMatch(/is revoked/);
  const events = await services.database.auditEvent.findMany({
    where: { targetId: old.keyId },
    orderBy: { id: "asc" },
  });
  expect(events.map(({ action }) => action)).toEqual(["key.created", "key.rotated", "key.revoked"]);
});

test.each([
  [{}, { scopes: ["admin"] }, /cannot hold the admin scope/],
  [{}, { scopes: ["workflows:trigger"] }, /lacks the workflows:trigger scope/],
  [{ access: "ask" }, { access: "full" }, /has "ask" access/],
  [{ access: "read" }, { access: "ask" }, /has "read" access/],
  [{ access: "ask" }, { providers: ["HTTP"] }, /may not use http/],
  [{ providers: ["slack"] }, { providers: ["slack", "system"] }, /may not use system/],
  [{ providers: ["http"] }, {}, /gets http only by name/],
  [{ expiresAt: SOON }, { expiresAt: LATER }, /expires at/],
])("a key with %j cannot make one with %j", async (limits, settings, message) => {
  expect((await make(await createParent(limits), settings)).body.detail).toMatch(message);
});

test.each([
  [{}, {}, { access: "ask", providers: null, expiresAt: null }],
  [{ access: "read", expiresAt: SOON }, {}, { access: "read", expiresAt: SOON }],
  [{ expiresAt: LATER }, { expiresAt: SOON }, { expiresAt: SOON }],
  [{ providers: ["http", "slack"] }, {}, { providers: ["slack"] }],
  [{ providers: ["http", "slack"] }, { access: "full" }, { providers: ["http", "slack"] }],
  [{ access: "ask", providers: ["http"] }, { providers: ["http"] }, { providers: ["http"] }],
])("a key with %j, asked for %j, makes one with %j", async (limits, settings, expected) => {
  const parent = await createParent(limits);
  const { body } = await make(parent, settings);
  expect(body).toMatchObject({ ...expected, parent: { id: parent.keyId } });
});

test("a key and its offspring share one rate limit", async () => {
  const parent = await createParent();
  const [first, second] = [agentOf(await make(parent)), agentOf(await make(parent))];
  for (const agent of [parent, first, second]) expect(await attempt(agent)).toBe("ran");
  for (const agent of [parent, first]) expect(await attempt(agent)).toMatch(/^rate_limited/);
});

test("offspring are named before a revocation, and end with it at once", async () => {
  const parent = await createParent();
  const [child, gone] = [agentOf(await make(parent)), agentOf(await make(parent))];
  await revoke(parent, gone);
  expect(await attempt(child)).toBe("ran");

  const dependents = await owner.rest("GET", `/api-keys?endsWith=${parent.keyId}`);
  expect(dependents.body.items).toMatchObject([{ id: child.keyId }]);
  await revoke(owner, parent);
  expect(await attempt(child)).toMatch(/was revoked/);
});

test("offspring expire with their key", async () => {
  const child = agentOf(await make(await createParent({ expiresAt: SOON })));
  vi.setSystemTime(SOON);
  onTestFinished(() => void vi.useRealTimers());
  expect(await attempt(child)).toMatch(/has expired/);
});

test("a key that was revoked after its request came in makes no key", async () => {
  const parent = await createParent();
  const caller = await services.apiKeys.authenticate(parent.key);
  await revoke(owner, parent);
  const making = services.apiKeys.create(caller, { name: "Late", scopes: ["mcp:invoke"] });
  await expect(making).rejects.toThrow(/was revoked/);
});

test("a key rotates itself and its offspring, but not its person's other keys", async () => {
  const parent = await createParent({ access: "read" });
  const child = agentOf(await make(parent));
  expect((await rotate(parent, await createAgent())).status).toBe(403);
  const renewed = agentOf(await rotate(parent, child));
  expect((await rotate(parent, parent)).body.access).toBe("read");
  expect(await attempt(renewed)).toBe("ran");
});
