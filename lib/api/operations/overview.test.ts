import { Value } from "typebox/value";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { overviewSchema } from "@/lib/executions/counters/overview";
import { newId } from "@/lib/infra/ids";
import { ACME_TOKEN, startAcme } from "@/testing/acme";

const { services, vendor, createTeam } = await startAcme();
const { database, counters, catalog } = services;
const NOTHING = { calls: 0, failed: 0, refused: 0, p50Ms: null, p95Ms: null };

// Only the date stands still, so that no test runs across the end of an hour.
beforeEach(() => void vi.setSystemTime("2026-03-15T10:30:00Z"));
afterEach(() => void vi.useRealTimers());

function count(organizationId: string, time: string, changes = {}) {
  const call = { organizationId, tool: "acme_read", status: "succeeded", durationMs: 5 };
  counters.count({ ...call, ...changes }, Date.parse(time));
}

async function overview(client, range = "") {
  const { status, body } = await client.rest("GET", `/overview?range=${range}`);
  expect(status).toBe(200);
  expect(Value.Errors(overviewSchema, body)).toEqual([]);
  return body;
}

test("calls show at once, in their own organization only, and without reading history", async () => {
  const [{ admin }, other] = [await createTeam(), await createTeam()];
  vendor.answer({ json: { text: "note" } });
  await admin.call("acme_read");
  await admin.call("acme_write");
  vendor.answer({ status: 400, body: "No" });
  await admin.call("acme_write");
  await admin.call("acme_write", { misspelt: 1 });
  await admin.call("acme_made_up");
  await database.execution.deleteMany();

  expect(await overview(admin)).toMatchObject({
    totals: { calls: 5, failed: 1, refused: 2 },
    busiestTools: [
      { name: "acme_write", calls: 3, failed: 1 },
      { name: "acme_read", calls: 1, failed: 0 },
    ],
  });
  expect(await overview(other.admin)).toMatchObject({ totals: NOTHING, busiestTools: [] });
});

test.each([
  ["", "hour", 24, "2026-03-14T11:00:00.000Z", "2026-03-15T10:00:00.000Z"],
  ["24h", "hour", 24, "2026-03-14T11:00:00.000Z", "2026-03-15T10:00:00.000Z"],
  ["7d", "day", 7, "2026-03-09T00:00:00.000Z", "2026-03-15T00:00:00.000Z"],
  ["30d", "day", 30, "2026-02-14T00:00:00.000Z", "2026-03-15T00:00:00.000Z"],
])("the range %j has a point for each %s", async (range, span, length, first, last) => {
  const { admin, organizationId } = await createTeam();
  count(organizationId, new Date(Date.parse(first) - 1).toISOString());
  count(organizationId, first);
  count(organizationId, last, { status: "refused" });

  const report = await overview(admin, range);

  expect(report).toMatchObject({ span, totals: { calls: 2 }, busiestTools: [{ calls: 2 }] });
  expect(report.series).toEqual([
    { ...NOTHING, start: first, calls: 1, p50Ms: 5, p95Ms: 5 },
    ...Array(length - 2).fill({ ...NOTHING, start: expect.any(String) }),
    { ...NOTHING, start: last, calls: 1, refused: 1 },
  ]);
});

test("the range's percentiles are those of its calls, not an average of its days'", async () => {
  const { admin, organizationId } = await createTeam();
  for (let call = 0; call < 94; call++) count(organizationId, "2026-03-13", { durationMs: 9 });
  for (let call = 0; call < 6; call++) count(organizationId, "2026-03-14", { durationMs: 2000 });
  for (let call = 0; call < 500; call++) {
    count(organizationId, "2026-03-14", { status: "refused", durationMs: 0 });
  }

  const { totals, series } = await overview(admin, "7d");

  expect(totals.p50Ms).toBe(9);
  expect(totals.p95Ms / 2000).toBeCloseTo(1, 1);
  expect(series.slice(-3).map(({ p50Ms }) => p50Ms)).toEqual([9, totals.p95Ms, null]);
});

test("the eight busiest tools are listed, the busiest first", async () => {
  const { admin, organizationId } = await createTeam();
  const tools = catalog.providers.flatMap(({ id }) => catalog.nodesOf(id)).map(({ name }) => name);
  for (const [index, tool] of tools.entries()) {
    for (let call = 0; call <= index; call++) count(organizationId, "2026-03-15", { tool });
  }

  const { busiestTools } = await overview(admin);

  expect(busiestTools.map(({ name }) => name)).toEqual(tools.toReversed().slice(0, 8));
});

test("says how long the organization's calls are kept", async () => {
  const { admin, organizationId: id } = await createTeam();
  expect((await overview(admin)).historyDays).toBe(30);
  await database.organization.update({ where: { id }, data: { historyDays: 3 } });
  expect((await overview(admin)).historyDays).toBe(3);
});

test("an unknown range is refused with the known ones", async () => {
  const { body } = await (await createTeam()).admin.rest("GET", "/overview?range=1y");
  expect(body.detail).toMatch(/range.*24h.*7d.*30d/);
});

test("a key that sees only its own calls is refused everyone's counts", async () => {
  const agent = await (await createTeam()).createAgent({ scopes: ["platform:read"] });
  expect((await agent.rest("GET", "/overview")).status).toBe(403);
});

test("each step ticks itself off", async () => {
  const { owner, organizationId, addMember } = await createTeam();
  await database.apiKey.deleteMany({ where: { organizationId } });
  await database.credential.deleteMany({ where: { organizationId } });
  const done = async () =>
    Object.entries((await overview(owner)).steps).flatMap(([step, is]) => (is ? step : []));
  expect(await done()).toEqual([]);

  const { id } = await owner.addCredential("acme_oauth2", { accessToken: ACME_TOKEN });
  vendor.answer({ json: { text: "account" } });
  expect((await owner.rest("POST", `/credentials/${id}/test`, {})).status).toBe(200);
  expect(await done()).toEqual(["credential"]);

  const agent = await owner.createAgent();
  expect(await done()).toEqual(["credential", "key"]);

  await agent.call("acme_read");
  expect(await done()).toEqual(["credential", "key", "call"]);

  const { caller } = await addMember("editor");
  await database.credential.update({ where: { id }, data: { privateToId: caller.userId } });
  expect(await done()).toEqual(["key", "call", "colleague"]);
});

test.each([
  ["2026-03-16", true],
  ["2026-03-14", false],
])("an invitation that expires on %s counts as a colleague: %s", async (expiry, colleague) => {
  const { owner, organizationId } = await createTeam();
  await database.invitation.create({
    data: {
      id: newId(),
      organizationId,
      invitedById: owner.caller.userId,
      email: "editor@example.com",
      role: "editor",
      hash: newId(),
      expiresAt: new Date(expiry),
    },
  });

  expect((await overview(owner)).steps).toMatchObject({ colleague });
});
