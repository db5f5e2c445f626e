import { expect, test } from "vitest";
import { startPatchbay } from "@/testing/patchbay";
import { storedCall } from "@/testing/stored-calls";

const { services, createTeam } = await startPatchbay();
const { database } = services;
const team = await createTeam();
const { organizationId } = team;

const holder = await team.addMember("admin");
const demoted = await team.addMember("admin");
const readers = {
  owner: team.owner,
  "owner's key": team.admin,
  editor: await team.addMember("editor"),
  holder,
  "holder's key": await holder.createAgent({ scopes: ["admin"] }),
  viewer: await team.addMember("viewer"),
  "viewer's key": await demoted.createAgent({ scopes: ["admin"] }),
};
await database.membership.updateMany({
  where: { userId: demoted.caller.userId },
  data: { role: "viewer" },
});
await database.membership.updateMany({
  where: { userId: holder.caller.userId },
  data: { role: "editor" },
});

const content = {
  errorCode: "upstream_error",
  errorMessage: "confidential message",
  arguments: '{"text":"confidential argument"}',
  output: '{"text":"confidential output"}',
};
const rows = {
  shared: storedCall(organizationId, { ...content, tool: "shared" }),
  private: storedCall(organizationId, {
    ...content,
    tool: "private",
    privateToId: holder.caller.userId,
  }),
};
await database.appender.append("Execution", Object.values(rows));

test.each([
  ["owner", "shared", null],
  ["editor", "shared", null],
  ["viewer", "shared", "role"],
  ["viewer's key", "shared", "role"],
  ["holder", "private", null],
  ["holder's key", "private", null],
  ["owner", "private", "private_credential"],
  ["owner's key", "private", "private_credential"],
  ["editor", "private", "private_credential"],
  ["viewer", "private", "role"],
])("for the %s, a %s call has withheld: %s, however it is read", async (who, tool, withheld) => {
  const read = async (path: string) => (await readers[who].fetch("GET", path)).text();
  const detail = await read(`/executions/${rows[tool].id}`);
  const list = await read(`/executions?tool=${tool}`);
  const lines = await read(`/executions/export?tool=${tool}&format=jsonl`);
  const csv = await read(`/executions/export?tool=${tool}&format=csv`);

  for (const text of [detail, list, lines, csv]) {
    expect(text.split("confidential").length - 1).toBe(withheld ? 0 : 3);
  }
  const call = JSON.parse(detail);
  expect(call).toMatchObject({ withheld, error: { code: "upstream_error" } });
  expect([...JSON.parse(list).items, JSON.parse(lines)]).toEqual([call, call]);
  expect(csv).toContain(`,upstream_error,${call.error.message ?? ""},${withheld ?? ""},`);
});

test("payloads=false leaves out arguments and output, and nothing else", async () => {
  const [{ arguments: _arguments, output: _output, ...rest }] = await team.admin.history(1);
  const { body } = await team.admin.rest("GET", "/executions?limit=1&payloads=false");
  expect(body.items).toEqual([rest]);
});

test("a key without admin cannot filter or export its way to others' calls", async () => {
  const agent = await team.createAgent({ scopes: ["mcp:invoke", "platform:read"] });
  await agent.call("system_current_time");
  await team.admin.call("system_current_time");

  const others = await agent.rest("GET", `/executions?caller=${team.admin.keyId}`);
  const exported = await agent.rest("GET", "/executions/export?format=jsonl");
  expect(others.body.items).toEqual([]);
  expect(exported.body).toMatchObject({ caller: { id: agent.keyId }, provider: "system" });
});

test("another organization finds none of it", async () => {
  const { admin } = await createTeam();
  const exported = await admin.rest("GET", "/executions/export?format=jsonl");
  expect([exported.status, exported.body]).toEqual([200, ""]);
  expect((await admin.rest("GET", `/executions/${rows.shared.id}`)).status).toBe(404);
});
