import { v7 } from "uuid";
import { expect, test } from "vitest";
import { startPatchbay } from "@/testing/patchbay";
import { keepHistoryPruned } from "./retention";

const MINUTE_MS = 60_000;

test("deletes every call past its days, and no younger one", async () => {
  const { services, createTeam } = await startPatchbay();
  const { database, log } = services;
  await (await createTeam()).admin.call("system_current_time");
  const today = await database.execution.findFirstOrThrow();
  const limit = Date.now() - 30 * 24 * 60 * MINUTE_MS;
  const madeAt = (msecs: number) => ({ ...today, id: v7({ msecs }) });
  const young = madeAt(limit + 10 * MINUTE_MS);
  const old = Array.from({ length: 1100 }, (_, index) => madeAt(limit - (index + 1) * MINUTE_MS));
  await database.execution.createMany({ data: [young, ...old] });

  void keepHistoryPruned(database, 30, log);

  await expect.poll(() => database.execution.count(), { timeout: 20_000 }).toBe(2);
  expect(await database.execution.findMany({ orderBy: { id: "asc" } })).toEqual([young, today]);
});
