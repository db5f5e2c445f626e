import { expect, test, vi } from "vitest";
import { RUN_BYTES_A_DAY } from "@/lib/workflows/limits";
import { startAcme } from "@/testing/acme";
import { Agent } from "@/testing/agent";
import { OAuthApp } from "@/testing/oauth-app";
import { addTrigger } from "@/testing/triggers";
import {
  chain,
  endOf,
  numbered,
  retryRun,
  runWorkflow,
  saveWorkflow,
  startRun,
  step,
} from "@/testing/workflows";

vi.mock("@/lib/workflows/limits", async (original) => ({
  ...(await original()),
  MAX_OPEN_RUNS: 4,
}));

const patchbay = await startAcme({ PATCHBAY_CALLS_PER_MINUTE: "8" });
const { services, vendor, createTeam } = patchbay;
const { database } = services;
const today = () => Math.floor(Date.now() / 86_400_000);
const leaving = (bytes) => ({ day: today(), dayBytes: RUN_BYTES_A_DAY - bytes });

async function teamWith() {
  vendor.answer({ json: { text: "done" } });
  const team = await createTeam();
  const workflowId = await saveWorkflow(team.owner, chain(step("read", "acme_read")));
  const admin = await team.createAgent({ scopes: ["admin", "workflows:trigger"] });
  const start = (agent, body = {}) => agent.rest("POST", `/workflows/${workflowId}/runs`, body);
  return { ...team, admin, workflowId, start };
}

async function childOf(parent) {
  const settings = { name: "Child", scopes: ["workflows:trigger"], access: "full" };
  const { status, body } = await parent.rest("POST", "/api-keys", settings);
  expect(status, body.detail).toBe(201);
  return new Agent(patchbay.url, body.key, body.id);
}

test("a key and those that it made share a limit of starts a minute", async () => {
  const { admin, owner, start, workflowId } = await teamWith();
  for (const _ of numbered(8)) await endOf(owner, await startRun(admin, workflowId));

  const { status, headers, body } = await start(await childOf(admin));

  expect([status, body.detail]).toEqual([429, expect.stringMatching(/8 runs a minute/)]);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await start(owner)).status).toBe(202);
});

test("they share a day's allowance too, which parallel starts cannot pass", async () => {
  const { admin, start } = await teamWith();
  const child = await childOf(admin);
  const where = { id: admin.keyId };
  const first = await start(admin, { key: "first" });
  await database.apiKey.update({ where, data: leaving(5000) });

  const answers = await Promise.all([admin, child, child].map((each) => start(each)));

  expect(answers.map(({ status }) => status).sort()).toEqual([202, 429, 429]);
  expect((await start(child)).body.detail).toMatch(/This key has had its .* of runs for today/);
  expect((await start(admin, { key: "first" })).body.id).toBe(first.body.id);
  await database.apiKey.update({ where, data: { day: { decrement: 1 } } });
  expect((await start(child)).status).toBe(202);
});

test("an app has an allowance of its own", async () => {
  const { owner, workflowId } = await teamWith();
  await (await OAuthApp.register(patchbay)).connect(owner.caller);
  const where = { organizationId: owner.caller.organizationId };
  const { id } = await database.grant.findFirstOrThrow({ where });
  await database.grant.update({ where: { id }, data: { ...leaving(5000), providers: ["acme"] } });
  const starter = { ...owner.caller, kind: "grant", id };
  const start = () =>
    services.runStarter.start({ workflowId, starter, source: "mcp", items: [{}] });

  await start();
  await expect(start()).rejects.toThrow(/This app has had its/);
});

test("a retry counts the journal that it copies", async () => {
  const { admin, workflowId } = await teamWith();
  vendor.answer({ status: 400, body: "No" });
  const id = await startRun(admin, workflowId, [{ text: "x".repeat(50_000) }]);
  await endOf(admin, id);
  const retryWith = async (left) => {
    await database.apiKey.update({ where: { id: admin.keyId }, data: leaving(left) });
    return (await admin.rest("POST", `/runs/${id}/retry`)).status;
  };

  expect([await retryWith(50_000), await retryWith(100_000)]).toEqual([429, 202]);
});

const LARGE = { json: { text: "x".repeat(100_000) } };
const writing = chain(step("write", "acme_write", { text: "Hi" }));

test("what steps store counts too, and a run that passes the allowance stops until a retry", async () => {
  const { admin, owner } = await teamWith();
  const child = await childOf(admin);
  const where = { id: admin.keyId };
  await database.apiKey.update({ where, data: leaving(100_000) });
  vendor.answer(LARGE);

  const id = await startRun(child, await saveWorkflow(owner, writing), numbered(5));

  expect(await endOf(child, id)).toMatchObject({
    status: "failed",
    error: { code: "rate_limited", message: expect.stringMatching(/This key has had its/) },
    steps: [{ succeeded: 2 }],
  });
  await database.apiKey.update({ where, data: { day: { decrement: 1 } } });
  expect((await retryRun(child, id)).status).toBe("succeeded");
  expect(vendor.requests).toHaveLength(5);
});

test("a failure workflow still tells of a spent allowance", async () => {
  const { admin } = await teamWith();
  const failureWorkflowId = await saveWorkflow(admin, writing);
  const workflowId = await saveWorkflow(admin, { ...writing, failureWorkflowId });
  await database.apiKey.update({ where: { id: admin.keyId }, data: leaving(100_000) });
  vendor.answer(LARGE);

  const failed = await endOf(admin, await startRun(admin, workflowId, numbered(5)));

  expect(failed.error.code).toBe("rate_limited");
  const told = { where: { workflowId: failureWorkflowId, status: "succeeded" } };
  await expect.poll(() => database.run.count(told), { timeout: 15_000 }).toBe(1);
});

test("a run's last outputs count, and a person's runs have no allowance", async () => {
  const { admin, owner, start } = await teamWith();
  await database.apiKey.update({ where: { id: admin.keyId }, data: leaving(50_000) });
  vendor.answer(LARGE);

  expect((await runWorkflow(admin, writing)).status).toBe("succeeded");

  expect((await start(admin)).status).toBe(429);
  expect((await runWorkflow(owner, writing, numbered(3))).status).toBe("succeeded");
});

test("a schedule's steps count against the schedule", async () => {
  const { owner, workflowId } = await teamWith();
  const { id } = await addTrigger(owner, "schedule", { cron: "@yearly" }, workflowId);
  await database.trigger.update({ where: { id }, data: leaving(50_000) });
  vendor.answer(LARGE);
  async function fire() {
    const start = { workflowId, starter: owner.caller, source: "schedule", triggerId: id };
    const run = await services.runStarter.start({ ...start, items: [{}], unattended: true });
    return endOf(owner, run.id);
  }

  expect((await fire()).status).toBe("succeeded");
  expect((await fire()).error.message).toMatch(/The trigger has had its/);
  expect(vendor.requests).toHaveLength(1);
});

test("runs that wait count against their key, until they end", async () => {
  const { admin, owner, start, workflowId, organizationId } = await teamWith();
  const ids = [];
  for (const _ of numbered(4)) ids.push((await endOf(admin, await startRun(admin, workflowId))).id);
  await database.run.updateMany({ where: { organizationId }, data: { status: "waiting" } });

  expect((await start(admin)).body.detail).toMatch(/4 runs that are queued or waiting/);
  expect((await start(owner)).status).toBe(202);
  await database.run.update({ where: { id: ids[0] }, data: { status: "cancelled" } });
  expect((await start(admin)).status).toBe(202);
});
