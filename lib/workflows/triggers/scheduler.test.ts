import { expect, test, vi } from "vitest";
import { startPatchbay } from "@/testing/patchbay";
import { addTrigger } from "@/testing/triggers";
import { previewSchedule } from "./schedule";

const { services, createTeam } = await startPatchbay();
const { owner } = await createTeam();
const { database, scheduler } = services;

const NIGHTLY = { cron: "30 2 * * *", timeZone: "europe/berlin" };

async function scheduleDueAt(time, settings = NIGHTLY) {
  await database.trigger.deleteMany({ where: { kind: "schedule" } });
  const schedule = await addTrigger(owner, "schedule", settings);
  await database.trigger.update({ where: { id: schedule.id }, data: { nextAt: new Date(time) } });
  const firedAt = async () => (await schedule.runItems()).map(([{ local }]) => local);
  return { ...schedule, firedAt };
}

test.each([
  [
    "2027-03-27T01:30Z",
    ["2027-03-27T02:30:00+01:00", "2027-03-28T03:00:00+02:00", "2027-03-29T02:30:00+02:00"],
  ],
  [
    "2027-10-30T00:30Z",
    ["2027-10-30T02:30:00+02:00", "2027-10-31T02:30:00+02:00", "2027-11-01T02:30:00+01:00"],
  ],
])("02:30 in Berlin fires once a day across the clock change after %s", async (first, times) => {
  const schedule = await scheduleDueAt(first);
  for (let minutes = 0; minutes < 60 * 60; minutes += 15) {
    await scheduler.fireDue(new Date(Date.parse(first) + minutes * 60_000));
  }
  expect(await schedule.firedAt()).toEqual(times);
});

test("a week of missed times makes one run, however many processes look", async () => {
  const schedule = await scheduleDueAt("2027-01-01T01:30Z");
  const now = new Date("2027-01-08T12:00Z");
  await Promise.all([scheduler.fireDue(now), scheduler.fireDue(now)]);
  await scheduler.fireDue(now);

  const item = { scheduledAt: "2027-01-01T01:30:00.000Z", date: "2027-01-01", weekday: "Friday" };
  expect(await schedule.runItems()).toMatchObject([[item]]);
  const { nextAt } = await database.trigger.findUnique({ where: { id: schedule.id } });
  expect(nextAt).toEqual(new Date("2027-01-09T01:30Z"));
});

test.each([
  ["before the run is stored", () => vi.spyOn(services.runStarter, "start")],
  ["before the next time is stored", () => vi.spyOn(database.trigger, "updateMany")],
])("a fault %s neither loses the run nor doubles it", async (_name, spy) => {
  const schedule = await scheduleDueAt("2027-01-01T01:30Z");
  const failing = spy().mockRejectedValueOnce(new Error("The process died"));
  await scheduler.fireDue(new Date("2027-01-01T01:30Z"));
  expect(failing).toHaveBeenCalledOnce();
  await scheduler.fireDue(new Date("2027-01-01T01:31Z"));
  expect(await schedule.firedAt()).toHaveLength(1);
});

test("the times while it was off are not made up", async () => {
  const schedule = await scheduleDueAt("2020-01-01T01:30Z");
  for (const enabled of [false, true]) {
    await owner.rest("POST", `/triggers/${schedule.id}/switch`, { enabled });
    await scheduler.fireDue(new Date());
  }
  expect(await schedule.firedAt()).toEqual([]);
});

test.each([
  ["0  9 * * MON-fri", "At 09:00, Monday through Friday", "2027-01-04T08:00:00.000Z"],
  ["@Daily", "At 00:00", "2027-01-02T23:00:00.000Z"],
])("%s is previewed in words, with its next times", async (cron, inWords, next) => {
  const preview = await previewSchedule({ ...NIGHTLY, cron }, new Date("2027-01-02T12:00Z"));
  expect([preview.inWords, preview.nextTimes[0]]).toEqual([inWords, next]);
  expect(preview.nextTimes).toHaveLength(5);
});

test.each([
  [{ cron: "* * * * * *" }, "five fields"],
  [{ cron: "2027-01-01T00:00:00" }, "five fields"],
  [{ cron: "61 * * * *" }, "minute: 61"],
  [{ cron: "@sometimes" }, "cannot be read"],
  [{ cron: "0 0 30 2 *" }, "never comes"],
  [{ cron: "@daily", timeZone: "CET" }, "IANA name"],
])("%j is refused", async (settings, reason) => {
  const { status, body } = await owner.rest(
    "GET",
    `/schedule-preview?${new URLSearchParams(settings)}`,
  );
  expect([status, body.detail]).toEqual([400, expect.stringContaining(reason)]);
});
