import { afterEach, expect, test, vi } from "vitest";
import { startPatchbay } from "@/testing/patchbay";

const { services, logs, createTeam } = await startPatchbay();
const { admin, organizationId } = await createTeam();
const { database, pipeline } = services;
const tool = "system_current_time";
const caller = await services.accounts.owner(organizationId);
const call = () =>
  pipeline.call({ caller, source: "rest", tool, signal: new AbortController().signal }, {});
afterEach(() => void vi.restoreAllMocks());

test("calls that end together share commits of at most 64 rows", async () => {
  const commit = vi.spyOn(database.execution, "createMany");
  await Promise.all(Array.from({ length: 150 }, call));
  expect(commit.mock.calls.map(([query]) => [query?.data].flat().length)).toEqual([64, 64, 22]);
  expect(await database.execution.count()).toBe(150);
});

test("the answer waits for the commit", async () => {
  const { createMany } = database.execution;
  const events: string[] = [];
  const slowCommit = async (query: Parameters<typeof createMany>[0]) => {
    await admin.listTools("system");
    await createMany(query);
    events.push("committed");
  };
  vi.spyOn(database.execution, "createMany").mockImplementationOnce(slowCommit as never);

  await admin.call(tool);
  events.push("answered");

  expect(events).toEqual(["committed", "answered"]);
});

test("a failed commit is logged, the caller gets the result, and recording goes on", async () => {
  await database.$executeRaw`ALTER TABLE "Execution" RENAME TO "Elsewhere"`;
  const answer = await admin.call(tool);
  await database.$executeRaw`ALTER TABLE "Elsewhere" RENAME TO "Execution"`;

  expect(answer.items).toHaveLength(1);
  expect(logs.map((line) => JSON.parse(line))).toMatchObject([
    {
      msg: "Calls were answered but could not be recorded",
      calls: [{ tool, status: "succeeded" }],
    },
  ]);
  await admin.call(tool, { timeZone: "Asia/Tokyo" });
  expect(await admin.history(1)).toMatchObject([{ arguments: { timeZone: "Asia/Tokyo" } }]);
});
