import { expect, test } from "vitest";
import { startAcme } from "@/testing/acme";
import { heldReply } from "@/testing/held-reply";
import {
  chain,
  endOf,
  itemsOf,
  numbered,
  retryRun,
  runWorkflow,
  saveWorkflow,
  startRun,
  step,
} from "@/testing/workflows";
import { pruneRuns } from "./retention";

const { vendor, services, createTeam } = await startAcme();
const { admin } = await createTeam();

const echo = ({ json }) => ({ json });
const REFUSED = { status: 400, json: {} };
const write = (id, settings) =>
  step(id, "acme_write", { text: `${id}{{trigger.n}}` }, { settings });
const sent = () => vendor.requests.map(({ json }) => json.text);
const failOn = (text, reply) =>
  vendor.answer((request) => (request.json.text === text ? reply : echo(request)));

test("when item 3 of 5 fails the others go on, and a retry sends only item 3", async () => {
  failOn("a3", REFUSED);
  const all = step("all", "system_aggregate_items", { value: "{{b.text}}" });
  const run = await runWorkflow(admin, chain(write("a"), write("b"), all), numbered(5));
  const failed = (await admin.rest("GET", `/runs/${run.id}/items?step=a&status=failed`)).body;

  expect(sent()).toEqual(["a1", "a2", "a3", "a4", "a5", "b1", "b2", "b4", "b5"]);
  expect(run.steps.map(({ status }) => status)).toEqual(["failed", "succeeded", "blocked"]);
  expect(failed.items).toMatchObject([{ position: "3" }]);

  vendor.answer(echo);
  const retry = await retryRun(admin, run.id);

  expect([retry.status, retry.retryOf, sent()]).toEqual(["succeeded", run.id, ["a3", "b3"]]);
  expect((await admin.rest("GET", `/runs/${retry.id}/output`)).body.items).toEqual([
    { items: ["b1", "b2", "b3", "b4", "b5"], count: 5 },
  ]);
  await expect(retryRun(admin, run.id)).rejects.toThrow(`already retried, as run ${retry.id}`);
  await expect(retryRun(admin, retry.id)).rejects.toThrow("Only a failed or cancelled run");
});

test("a write with an unknown outcome is sent again only when a person says so", async () => {
  failOn("a2", "reset");
  const flow = chain(write("a", { retries: 3, retryDelaySeconds: 0 }));
  const run = await runWorkflow(admin, flow, numbered(2));
  const retry = await retryRun(admin, run.id);
  expect([sent(), retry.status, retry.steps[0].unknown]).toEqual([["a1", "a2"], "failed", 1]);

  vendor.answer(echo);
  const insisted = await retryRun(admin, retry.id, { resendUnknown: true });
  expect([sent(), insisted.status]).toEqual([["a2"], "succeeded"]);
});

test("a step's retries repeat a passing fault, and keep the items in order", async () => {
  vendor.answer(REFUSED, REFUSED, echo);
  const flow = chain(write("a", { retries: 2, retryDelaySeconds: 0 }));
  const run = await runWorkflow(admin, flow, numbered(2));

  expect([run.status, sent()]).toEqual(["succeeded", ["a1", "a1", "a1", "a2"]]);
  expect((await itemsOf(admin, run.id, "a")).map(({ tries }) => tries)).toEqual([3, 1]);
});

test("an item that outlasts its timeout goes on as an error, if the step says so", async () => {
  vendor.answer(echo);
  const settings = { timeoutSeconds: 1, continueOnError: true };
  const report = step("b", "acme_write", { text: "{{a.error.code}} on {{trigger.n}}" });
  const flow = chain(step("a", "acme_stall", {}, { settings }), report);

  const run = await runWorkflow(admin, flow, numbered(1));

  expect([run.status, run.steps[0].failed, sent()]).toEqual(["succeeded", 1, ["timeout on 1"]]);
});

test("cancelling finishes the write under way and starts no other; a retry does the rest", async () => {
  const held = heldReply();
  vendor.answer(() => held.reply, echo);
  const id = await startRun(admin, await saveWorkflow(admin, chain(write("a"))), numbered(3));
  await expect.poll(sent).toEqual(["a1"]);

  const caller = await services.apiKeys.authenticate(admin.key);
  await services.runs.cancel(caller, id, AbortSignal.abort());
  held.send({ json: { text: "" } });

  expect(await endOf(admin, id)).toMatchObject({ status: "cancelled", steps: [{ succeeded: 1 }] });
  expect(sent()).toEqual(["a1"]);
  expect([(await retryRun(admin, id)).status, sent()]).toEqual(["succeeded", ["a1", "a2", "a3"]]);
});

test("a retry keeps the run's version, and a rerun takes the current one", async () => {
  vendor.answer(REFUSED, echo);
  const run = await runWorkflow(admin, chain(write("a")), numbered(1));
  await admin.rest("PUT", `/workflows/${run.workflow.id}`, { name: "New", ...chain(write("b")) });

  await retryRun(admin, run.id);
  await endOf(admin, (await admin.rest("POST", `/runs/${run.id}/rerun`)).body.id);

  expect(sent()).toEqual(["a1", "a1", "b1"]);
});

test("a rerun holds the items to an input schema that has changed", async () => {
  vendor.answer(echo);
  const run = await runWorkflow(admin, chain(write("a")), [{ n: 1 }]);
  const inputSchema = { type: "object", properties: { n: { type: "integer", minimum: 2 } } };
  const changed = { name: "New", inputSchema, ...chain(write("a")) };
  await admin.rest("PUT", `/workflows/${run.workflow.id}`, changed);

  expect((await admin.rest("POST", `/runs/${run.id}/rerun`)).body.detail).toMatch(/^Item 1: /);
});

test("an unattended start of a workflow that cannot run keeps its items as a failed run", async () => {
  const { owner } = await createTeam();
  const workflowId = await saveWorkflow(owner, { ...chain(step("a", "gone")), draft: true });
  const request = { workflowId, starter: owner.caller, source: "webhook", unattended: true };

  const { id } = await services.runStarter.start({ ...request, items: numbered(1) });

  expect((await endOf(owner, id)).error.message).toContain('no node "gone"');
  expect(await itemsOf(owner, id, "trigger")).toMatchObject([{ outputs: [{ n: 1 }] }]);
});

test("a run is deleted, with its items, once history's days have passed since its end", async () => {
  vendor.answer(echo);
  const { admin } = await createTeam();
  const { id } = await runWorkflow(admin, chain(write("a")), numbered(1));
  const entries = () => services.database.runEntry.count({ where: { runId: id } });

  await pruneRuns(services.database, 1);
  expect(await entries()).toBe(3);
  await pruneRuns(services.database, 0);
  expect([await entries(), (await admin.rest("GET", `/runs/${id}`)).status]).toEqual([0, 404]);
});
