import { hash } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Agent } from "@/testing/agent";
import { startPatchbay } from "@/testing/patchbay";

const { services, createTeam } = await startPatchbay();
const { admin, createAgent, owner } = await createTeam();
const { apiKey } = services.database;

const attempt = async (agent: Agent) => (await agent.call("system_current_time")).error ?? "ran";
const listed = async ({ keyId }: Agent) =>
  (await admin.rest("GET", "/api-keys")).body.items.find(({ id }: { id: string }) => id === keyId);

test("only a key's hash is stored, and neither is listed", async () => {
  const agent = await createAgent();
  const row = await apiKey.findUniqueOrThrow({ where: { id: agent.keyId } });
  expect(row.hash).toBe(hash("sha256", agent.key));
  const summary = await listed(agent);
  expect(summary.hint).toBe(agent.key.slice(0, 9));
  expect(JSON.stringify([row, summary])).not.toContain(agent.key.slice(9));
  expect(JSON.stringify(summary)).not.toContain(row.hash);
});

test("last use is noted", async () => {
  const agent = await createAgent();
  expect((await listed(agent)).lastUsedAt).toBeNull();
  const before = Date.now();
  await attempt(agent);
  const lastUse = async () => Date.parse((await listed(agent)).lastUsedAt);
  await expect.poll(lastUse, { timeout: 10_000 }).toBeGreaterThanOrEqual(before);
});

test("a key stops at its expiry, though it is cached", async () => {
  const expiresAt = new Date(Date.now() + 3_600_000);
  const agent = await createAgent({ expiresAt: expiresAt.toISOString() });
  expect(await attempt(agent)).toBe("ran");

  vi.setSystemTime(expiresAt);
  onTestFinished(() => void vi.useRealTimers());

  expect(await attempt(agent)).toMatch(/has expired/);
});

test("revoking takes effect at once", async () => {
  const agent = await createAgent();
  expect(await attempt(agent)).toBe("ran");
  expect((await admin.rest("DELETE", `/api-keys/${agent.keyId}`)).status).toBe(204);
  expect(await attempt(agent)).toMatch(/was revoked/);
});

test("a read that began before the revocation does not bring the key back", async () => {
  const agent = await createAgent();
  const read = apiKey.findUnique;
  const slowRead = async (query: Parameters<typeof read>[0]) => {
    const stale = await read(query);
    await services.apiKeys.revoke(owner.caller, agent.keyId);
    return stale;
  };
  vi.spyOn(apiKey, "findUnique").mockImplementationOnce(slowRead as never);

  expect(await attempt(agent)).toBe("ran");
  expect(await attempt(agent)).toMatch(/was revoked/);
});

test("a revocation by another process is seen once the cache expires", async () => {
  const agent = await createAgent();
  await attempt(agent);
  await apiKey.update({ where: { id: agent.keyId }, data: { revokedAt: new Date() } });
  await expect.poll(() => attempt(agent), { timeout: 20_000, interval: 500 }).toMatch(/revoked/);
});

test("a key never exceeds the role of the person behind it", async () => {
  const team = await createTeam();
  const where = { organizationId: team.organizationId };
  await services.database.membership.updateMany({ where, data: { role: "viewer" } });
  expect(await attempt(team.admin)).toMatch(/^forbidden: .*needs the editor role/);
  expect((await team.admin.rest("GET", "/api-keys")).status).toBe(403);
});

test.each([
  [{ providers: ["slak"] }, /no provider "slak".*slack/],
  [{ expiresAt: "2020-01-01T00:00:00Z" }, /must be in the future/],
])("the settings %j are refused", async (settings, message) => {
  await expect(createAgent(settings)).rejects.toThrow(message);
});
