import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { startPatchbay } from "@/testing/patchbay";
import { storedCall } from "@/testing/stored-calls";
import { EXPORT_FORMATS } from "./export-formats";

const { services, createTeam, logs } = await startPatchbay();
const { database, history } = services;
const { admin, owner, organizationId, addMember, createAgent } = await createTeam();
afterEach(() => void vi.restoreAllMocks());

const rows = Array.from({ length: 3000 }, (_, age) =>
  storedCall(organizationId, { at: Date.now() - (age + 1) * 60_000, tool: "old" }),
);
await database.appender.append("Execution", rows);

test("JSON Lines holds each call once, newest first, and calls are answered meanwhile", async () => {
  const response = await admin.fetch("GET", "/executions/export?format=jsonl");
  const download = response.text();
  const first = await Promise.race([download, admin.call("system_current_time")]);

  expect(first).toHaveProperty("items");
  expect(response.headers.get("content-disposition")).toMatch(/^attachment; .+\.jsonl"$/);
  const lines = (await download).trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line).id)).toEqual(rows.map(({ id }) => id));
});

test("CSV has a byte order mark and headings, and a caller's formula stays text", async () => {
  await admin.rpc("system", "tools/call", { name: "=1+1", arguments: { city: "Zürich" } });
  const response = await admin.fetch("GET", "/executions/export?status=refused");
  const [headings, line, end] = Buffer.from(await response.arrayBuffer())
    .toString()
    .split("\r\n");

  expect(response.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(headings).toMatch(/^\uFEFFid,startedAt,tool,status,/);
  expect(line).toMatch(/Z,'=1\+1,refused,.+,"{""city"":""Zürich""}",$/);
  expect(end).toBe("");
});

test("it reads only one page ahead of a slow client", async () => {
  const read = vi.spyOn(database.execution, "findMany");
  const { signal } = new AbortController();
  const reader = async () => owner.caller;
  const stream = await history.export(reader, { payloads: true }, EXPORT_FORMATS.csv, signal);
  await stream.getReader().read();
  await sleep(200);
  expect(read.mock.calls.length).toBeLessThanOrEqual(2);
});

test("it stops reading when the client leaves, and logs no error", async () => {
  const read = vi.spyOn(database.execution, "findMany");
  await (await admin.fetch("GET", "/executions/export")).body.cancel();
  await sleep(1000);
  expect(read.mock.calls.length).toBeLessThan(rows.length / 100);
  expect(logs).toEqual([]);
});

test("a failure midway breaks the download, and is logged", async () => {
  const response = await admin.fetch("GET", "/executions/export");
  vi.spyOn(database.execution, "findMany").mockRejectedValue(new Error("The disk is gone"));

  expect(response.status).toBe(200);
  await expect(response.text()).rejects.toThrow("terminated");
  expect(logs.join()).toContain("The disk is gone");
});

/** Starts an export, and holds its second page back until `change` is done. */
async function exportDuring(reader, change) {
  const { findMany } = database.execution;
  vi.spyOn(database.execution, "findMany")
    .mockImplementationOnce(findMany)
    .mockImplementationOnce((query) => change().then(() => findMany(query)));
  return (await reader.fetch("GET", "/executions/export?format=jsonl")).text();
}

test("it breaks off when its key is revoked, and logs no error", async () => {
  const reader = await createAgent({ scopes: ["admin"] });
  const revoke = () => services.apiKeys.revoke(owner.caller, reader.keyId);
  const logged = logs.length;
  await expect(exportDuring(reader, revoke)).rejects.toThrow("terminated");
  expect(logs).toHaveLength(logged);
});

test("it breaks off when its reader is removed", async () => {
  const reader = await addMember("editor");
  const remove = () => services.members.remove(owner.caller, reader.caller.userId);
  await expect(exportDuring(reader, remove)).rejects.toThrow("terminated");
});

test("it withholds payloads once its reader is made a viewer", async () => {
  const reader = await addMember("editor");
  const demote = () => services.members.changeRole(owner.caller, reader.caller.userId, "viewer");
  const lines = (await exportDuring(reader, demote)).trimEnd().split("\n");
  expect([lines[0], lines.at(-1)].map((line) => JSON.parse(line).withheld)).toEqual([null, "role"]);
});
