import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { PatchbayError } from "@/lib/infra/errors";
import { startAcme } from "@/testing/acme";
import {
  chain,
  endOf,
  numbered,
  runWorkflow,
  saveWorkflow,
  startRun,
  step,
} from "@/testing/workflows";

vi.mock("@/lib/workflows/limits", async (original) => ({
  ...(await original()),
  MAX_QUEUED_RUNS: 2,
  MAX_RUN_BYTES: 20_000,
  VERSIONS_KEPT: 2,
}));

const { vendor, services, createTeam } = await startAcme();
const PATIENTLY = { timeout: 15_000 };
const post = (text, node = "acme_write") => chain(step("post", node, { text }));

beforeEach(() => vendor.answer({ json: { text: "x".repeat(8000) } }));
afterEach(() => vi.useRealTimers().restoreAllMocks());

test("a run whose outputs pass the limit sends nothing more", async () => {
  const run = await runWorkflow((await createTeam()).owner, post("Hi"), numbered(9));
  expect([run.status, run.error.code, vendor.requests.length]).toEqual(["failed", "too_large", 3]);
});

test("errors count towards that limit too", async () => {
  const failing = step("split", "system_set_fields", { fields: { text: "{{trigger.absent}}" } });
  const run = await runWorkflow((await createTeam()).owner, chain(failing), numbered(200));
  expect(run.error?.code).toBe("too_large");
});

test("old versions go, except one that a run has", async () => {
  const { owner } = await createTeam();
  const { id } = (await runWorkflow(owner, post("1"))).workflow;
  for (const text of "2345")
    await owner.rest("PUT", `/workflows/${id}`, { name: "Flow", ...post(text) });

  const { items } = (await owner.rest("GET", `/workflows/${id}/versions`)).body;
  expect(items.map(({ version }) => version)).toEqual([5, 4, 1]);
});

test("a full queue refuses a new run, but not a repeated one or another organization's", async () => {
  const idle = await startAcme();
  await idle.services.runner.close();
  const [{ owner }, other] = [await idle.createTeam(), await idle.createTeam()];
  const path = `/workflows/${await saveWorkflow(owner, post("Hi"))}/runs`;

  const statuses = [];
  for (const key of "abca") statuses.push((await owner.rest("POST", path, { key })).status);

  expect(statuses).toEqual([202, 202, 429, 202]);
  await startRun(other.owner, await saveWorkflow(other.owner, post("Hi")));
});

test("items beyond the most approvals that may wait ask later, and hold up no approved one", async () => {
  vendor.answer({ json: { text: "" } });
  const { database } = services;
  const { owner, createAgent } = await createTeam();
  const starter = await createAgent({ access: "ask", scopes: ["workflows:trigger"] });
  const pending = async () => (await owner.rest("GET", "/approvals")).body.items;
  const approve = (approvals) =>
    owner.rest("POST", "/approvals/decisions", {
      ids: approvals.map(({ id }) => id),
      decision: "approve",
    });
  const sent = () => vendor.requests.map(({ json }) => json.text);

  // The first item asks. Copies of its approval then leave room for none but it and one more.
  const request = services.approvals.request.bind(services.approvals);
  vi.spyOn(services.approvals, "request").mockImplementationOnce(async (wanted) => {
    const row = await request(wanted);
    const copies = numbered(998).map(({ n }) => ({ ...row, id: `copy ${n}`, digest: null }));
    await database.approval.createMany({
      data: copies.map((copy) => ({ ...copy, privateToId: "nobody" })),
    });
    return row;
  });
  const id = await startRun(
    starter,
    await saveWorkflow(owner, post("{{trigger.n}}", "acme_erase")),
    numbered(3),
  );
  const run = async () => (await owner.rest("GET", `/runs/${id}`)).body;
  await expect
    .poll(run, PATIENTLY)
    .toMatchObject({ status: "waiting", steps: [{ waiting: { reason: "limit" } }] });

  await approve(await pending());
  await expect.poll(sent, PATIENTLY).toEqual(["1", "2"]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000, shouldAdvanceTime: true });
  await expect.poll(() => services.runner.sweep().then(pending), PATIENTLY).toHaveLength(1);
  await approve(await pending());
  expect((await endOf(owner, id)).status).toBe("succeeded");
  expect(sent()).toEqual(["1", "2", "3"]);
});

test("an approved item goes ahead while a later one waits in memory for room to ask", async () => {
  const { owner, createAgent } = await createTeam();
  const starter = await createAgent({ access: "ask", scopes: ["workflows:trigger"] });
  const { approvals } = services;
  const request = vi
    .spyOn(approvals, "request")
    .mockImplementationOnce(Object.getPrototypeOf(approvals).request)
    .mockRejectedValue(new PatchbayError("rate_limited", "Too many wait.", 0.05));
  const workflowId = await saveWorkflow(owner, post("{{trigger.n}}", "acme_erase"));
  await startRun(starter, workflowId, numbered(2));
  await expect.poll(() => request.mock.calls.length, PATIENTLY).toBeGreaterThan(2);

  const [{ id }] = (await owner.rest("GET", "/approvals")).body.items;
  await owner.rest("POST", `/approvals/${id}`, { decision: "approve" });

  await expect.poll(() => vendor.requests, PATIENTLY).toMatchObject([{ json: { text: "1" } }]);
});
