import { describe, expect, test } from "vitest";
import { ACME_TOKEN, startAcme } from "@/testing/acme";
import { addTrigger, addWorkflow } from "@/testing/triggers";

const { services, createTeam } = await startAcme();
const team = await createTeam();
const { owner } = team;

const triggersOf = async (id) => (await owner.rest("GET", `/triggers?workflow=${id}`)).body.items;
const read = async ({ id }) => (await owner.rest("GET", `/triggers/${id}`)).body;
const turn = (client, { id }, enabled) =>
  client.rest("POST", `/triggers/${id}/switch`, { enabled });
const deliver = (hook, secret = hook.secret) =>
  hook.post("{}", { authorization: `Bearer ${secret}` });
const WRITING = { steps: [{ id: "step", node: "acme_write" }] };

test("the list of workflows says what starts each by itself", async () => {
  const { owner } = await createTeam();
  await addWorkflow(owner);
  const hook = await addTrigger(owner, "webhook");
  const schedule = { cron: "30 2 * * *", timeZone: "Europe/Berlin" };
  await addTrigger(owner, "schedule", schedule, hook.workflowId);
  await turn(owner, hook, false);

  expect((await owner.rest("GET", "/workflows")).body.items).toMatchObject([
    {
      triggers: [
        { kind: "webhook", label: "Webhook", enabled: false },
        { kind: "schedule", label: "At 02:30 (Europe/Berlin)", enabled: true },
      ],
    },
    { triggers: [] },
  ]);
});

test("settings that someone has changed since they were read are not replaced", async () => {
  const at = (hour) => ({ cron: `0 ${hour} * * *`, timeZone: "UTC" });
  const trigger = await addTrigger(owner, "schedule", at(1));
  const { revision: baseRevision } = await read(trigger);
  const save = (settings) =>
    owner.rest("PATCH", `/triggers/${trigger.id}`, { settings, baseRevision });
  await turn(owner, trigger, false);

  expect((await save(at(2))).status).toBe(200);
  expect((await save(at(3))).body.detail).toContain("someone has changed this trigger");

  expect((await read(trigger)).settings).toEqual(at(2));
});

test.each([
  ["manual", [403, 202]],
  ["api", [202, 403]],
])("a new workflow's %s trigger is on, and switches off by itself", async (kind, statuses) => {
  const id = await addWorkflow(owner);
  const agent = await team.createAgent({ scopes: ["workflows:trigger"] });
  const start = async (client) => (await client.rest("POST", `/workflows/${id}/runs`)).status;
  expect([await start(owner), await start(agent)]).toEqual([202, 202]);

  const trigger = (await triggersOf(id)).find((each) => each.kind === kind);
  await turn(owner, trigger, false);

  expect([await start(owner), await start(agent)]).toEqual(statuses);
  const starter = kind === "api" ? agent : owner;
  const [run] = (await starter.rest("GET", `/runs?workflow=${id}`)).body.items;
  expect((await starter.rest("POST", `/runs/${run.id}/rerun`)).body.detail).toContain("is off");
  expect((await owner.rest("DELETE", `/triggers/${trigger.id}`)).status).toBe(400);
});

describe("secrets", () => {
  test("are shown once, stored sealed, kept by an edit and ended by a new one", async () => {
    const hook = await addTrigger(owner, "webhook");
    const path = `/triggers/${hook.id}`;
    const edited = await owner.rest("PATCH", path, { settings: { idHeader: "X-Id", secret: " " } });
    const row = await services.database.trigger.findUnique({ where: { id: hook.id } });
    const visible = [
      edited.body,
      await triggersOf(hook.workflowId),
      Buffer.from(row.sealed).toString(),
    ];
    for (const view of ["/audit-events", `/workflows/${hook.workflowId}`]) {
      const { status, body } = await owner.rest("GET", view);
      expect(status).toBe(200);
      visible.push(body);
    }
    expect(JSON.stringify(visible)).not.toContain(hook.secret);
    expect((await deliver(hook)).status).toBe(200);

    const { secret } = (await owner.rest("POST", `${path}/secret`)).body;
    expect([(await deliver(hook)).status, (await deliver(hook, secret)).status]).toEqual([
      401, 200,
    ]);
  });

  test("a webhook has its URL before its vendor's secret, and stays off until then", async () => {
    const hook = await addTrigger(owner, "stripe");
    expect(hook).toMatchObject({ enabled: false, missing: ["signingSecret"], secret: null });
    expect((await turn(owner, hook, true)).body.detail).toContain("signing secret");

    await owner.rest("PATCH", `/triggers/${hook.id}`, {
      settings: { signingSecret: " whsec_a\n" },
    });
    expect((await turn(owner, hook, true)).body).toMatchObject({ enabled: true, missing: [] });
  });
});

describe("nobody gains access through a trigger", () => {
  test("a key cannot switch on what it could not run", async () => {
    const hook = await addTrigger(owner, "webhook", {}, await addWorkflow(owner, WRITING));
    await turn(owner, hook, false);
    const reader = await team.createAgent({ scopes: ["platform:write"], access: "read" });
    const writer = await team.createAgent({ scopes: ["platform:write"], access: "ask" });

    expect((await turn(reader, hook, true)).status).toBe(403);
    expect((await turn(writer, hook, true)).status).toBe(200);
    const [{ runId }] = (await (await deliver(hook)).json()).deliveries;
    expect((await owner.rest("GET", `/runs/${runId}`)).body.startedBy.id).toBe(writer.keyId);
  });

  test("an editor cannot feed a colleague's private credential", async () => {
    const [author, editor] = [await team.addMember("editor"), await team.addMember("editor")];
    const { body } = await author.rest("POST", "/credentials", {
      type: "acme_oauth2",
      name: "Own",
      visibility: "private",
      data: { accessToken: ACME_TOKEN },
    });
    const step = { ...WRITING.steps[0], credentials: { acme_oauth2: body.reference } };
    const hook = await addTrigger(
      author,
      "webhook",
      {},
      await addWorkflow(author, { steps: [step] }),
    );
    await turn(editor, hook, false);

    const answers = [
      await turn(editor, hook, true),
      await editor.rest("POST", `/triggers/${hook.id}/secret`),
      await editor.rest("PATCH", `/triggers/${hook.id}`, { settings: {} }),
      await editor.rest("POST", `/workflows/${hook.workflowId}/triggers`, { kind: "webhook" }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  });

  test("whoever takes a new secret narrows the runs from then on", async () => {
    const [hook, editor] = [await addTrigger(owner, "webhook"), await team.addMember("editor")];
    const { body } = await editor.rest("POST", `/triggers/${hook.id}/secret`);
    expect(body.enabledBy.id).toBe(editor.caller.id);
  });
});

describe("losing access switches a trigger off, with the reason", () => {
  test.each([
    ["saved the workflow", (member) => [member, owner], 3],
    ["switched it on", (member) => [owner, member], 1],
  ])("removing the person who %s", async (reason, parts, count) => {
    const member = await team.addMember("editor");
    const [author, holder] = parts(member);
    const hook = await addTrigger(holder, "webhook", {}, await addWorkflow(author));

    await owner.rest("DELETE", `/members/${member.caller.id}`);
    await team.addMember("editor", member.caller.name);

    const off = (await triggersOf(hook.workflowId)).filter(({ enabled }) => !enabled);
    expect(off.map(({ offReason }) => offReason)).toEqual(
      Array(count).fill(expect.stringContaining(`${member.caller.name} ${reason}`)),
    );
    expect((await deliver(hook)).status).toBe(403);
  });

  test("but not removing the author of an older version", async () => {
    const member = await team.addMember("editor");
    const hook = await addTrigger(owner, "webhook", {}, await addWorkflow(member));
    await services.workflows.restore(owner.caller, hook.workflowId, 1);
    await owner.rest("DELETE", `/members/${member.caller.id}`);
    expect((await read(hook)).enabled).toBe(true);
  });

  test("revoking the key that switched it on", async () => {
    const agent = await team.createAgent({ name: "Deployer", scopes: ["mcp:invoke", "admin"] });
    const hook = await addTrigger(agent, "webhook", {}, await addWorkflow(owner));
    await owner.rest("DELETE", `/api-keys/${agent.keyId}`);

    expect((await deliver(hook)).status).toBe(403);
    expect((await read(hook)).offReason).toContain("Deployer switched it on");
  });

  test("making its holder a viewer", async () => {
    const member = await team.addMember("editor");
    const schedule = await addTrigger(
      member,
      "schedule",
      { cron: "@daily" },
      await addWorkflow(owner),
    );
    await owner.rest("PATCH", `/members/${member.caller.id}`, { role: "viewer" });
    expect(await read(schedule)).toMatchObject({ enabled: false, offReason: expect.any(String) });
  });
});
