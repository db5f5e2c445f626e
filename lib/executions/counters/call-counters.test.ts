import { expect, test } from "vitest";
import { closeDatabase, openDatabase } from "@/lib/infra/database/database";
import { newId } from "@/lib/infra/ids";
import { createServices } from "@/lib/server/services";
import { onCleanup } from "@/testing/cleanup";
import { startPatchbay } from "@/testing/patchbay";
import { CallCounters } from "./call-counters";

const { services, createTeam, logs } = await startPatchbay();
const { database, counters, config } = services;
const TOOL = "system_current_time";

function callIn(organizationId: string, changes = {}) {
  return { organizationId, tool: TOOL, status: "succeeded", durationMs: 5, ...changes };
}

async function stored(organizationId: string, span = "day", period?: number) {
  const rows = await database.callCounter.groupBy({
    by: ["name"],
    where: { organizationId, span, period },
    _sum: { count: true },
  });
  return Object.fromEntries(rows.map(({ name, _sum }) => [name, _sum.count]));
}

test("a call's counts reach the database unasked", async () => {
  const { admin, organizationId } = await createTeam();
  await admin.call(TOOL);

  await expect
    .poll(() => stored(organizationId), { timeout: 10_000 })
    .toMatchObject({ succeeded: 1, [`tool:${TOOL}`]: 1 });
});

test.each([
  [{}, ["succeeded", `tool:${TOOL}`, "ms:5"]],
  [{ status: "failed" }, ["failed", `tool:${TOOL}`, `failed:${TOOL}`, "ms:5"]],
  [{ status: "refused" }, ["refused", `tool:${TOOL}`]],
  [{ status: "refused", tool: "made_up" }, ["refused"]],
  [{ durationMs: 0 }, ["succeeded", `tool:${TOOL}`, "ms:0"]],
])("a call with %j is counted as %j", async (changes, names) => {
  const id = newId();
  counters.count(callIn(id, changes));
  await counters.flush();

  const expected = Object.fromEntries(names.map((name) => [name, 1]));
  expect(await stored(id, "hour")).toEqual(expected);
  expect(await stored(id, "day")).toEqual(expected);
});

test("each of a thousand hours keeps its own count, and days end at midnight UTC", async () => {
  const id = newId();
  for (let hour = 1; hour <= 1000; hour++) counters.count(callIn(id), hour * 3_600_000 - 1);
  await counters.flush();

  expect(await stored(id, "hour")).toMatchObject({ succeeded: 1000 });
  expect(await stored(id, "hour", 999)).toMatchObject({ succeeded: 1 });
  expect(await stored(id, "day", 0)).toMatchObject({ succeeded: 24 });
  expect(await stored(id, "day", 41)).toMatchObject({ succeeded: 16 });
});

test("overlapping flushes from two connections add up", async () => {
  const second = await openDatabase(config);
  onCleanup(() => closeDatabase(second));
  const other = new CallCounters({ ...services, database: second });
  const id = newId();

  for (let round = 0; round < 10; round++) {
    for (let durationMs = 0; durationMs < 10; durationMs++) {
      counters.count(callIn(id, { durationMs }));
      other.count(callIn(id, { durationMs: 9 - durationMs }));
    }
    await Promise.all([counters.flush(), other.flush(), counters.flush()]);
  }

  expect(await stored(id)).toMatchObject({ succeeded: 200, "ms:0": 20, "ms:9": 20 });
});

test("counts that could not be saved are kept, and saved once", async () => {
  const id = newId();
  await database.$executeRaw`ALTER TABLE "CallCounter" RENAME TO "Away"`;
  for (const _ of ["first", "second"]) {
    counters.count(callIn(id));
    await counters.flush();
  }
  await database.$executeRaw`ALTER TABLE "Away" RENAME TO "CallCounter"`;

  expect(logs.join()).toContain("Counts of calls were not saved yet");
  await expect.poll(() => stored(id), { timeout: 10_000 }).toMatchObject({ succeeded: 2 });
  await counters.flush();
  expect(await stored(id)).toMatchObject({ succeeded: 2 });
});

test("stopping saves the last counts", async () => {
  const stopping = await createServices(config);
  const id = newId();
  stopping.counters.count(callIn(id));
  await stopping.close();

  expect(await stored(id)).toMatchObject({ succeeded: 1 });
});
