import { afterEach, expect, test, vi } from "vitest";
import { startPatchbay } from "@/testing/patchbay";

const { admin } = await (await startPatchbay()).createTeam();

function timeAt(now, timeZone) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(now) });
  return admin.call("system_current_time", { timeZone });
}

afterEach(() => vi.useRealTimers());

test("answers in UTC when no zone is given", async () => {
  expect((await timeAt("2027-01-02T00:04:05.999Z", null)).items).toEqual([
    {
      utc: "2027-01-02T00:04:05.999Z",
      local: "2027-01-02T00:04:05+00:00",
      weekday: "Saturday",
      timeZone: "UTC",
      unixSeconds: 1_798_848_245,
    },
  ]);
});

test.each([
  ["2027-03-28T00:59:59Z", "Europe/Berlin", "2027-03-28T01:59:59+01:00", "Sunday"],
  ["2027-03-28T01:00:00Z", "Europe/Berlin", "2027-03-28T03:00:00+02:00", "Sunday"],
  ["2027-10-31T01:30:00Z", " europe/berlin\n", "2027-10-31T02:30:00+01:00", "Sunday"],
  ["2027-01-01T18:15:00Z", "Asia/Kathmandu", "2027-01-02T00:00:00+05:45", "Saturday"],
  ["2027-01-01T01:00:00Z", "America/St_Johns", "2026-12-31T21:30:00-03:30", "Thursday"],
  ["2027-07-01T12:00:00Z", "gmt", "2027-07-01T12:00:00+00:00", "Thursday"],
])("%s in %j is %s", async (now, timeZone, local, weekday) => {
  expect((await timeAt(now, timeZone)).items).toMatchObject([{ local, weekday }]);
});

test.each(["Berlin", "Mars/Olympus", "BST", "est"])("%s is refused, not guessed", async (zone) => {
  const { error } = await timeAt("2027-07-01T12:00:00Z", zone);
  expect(error).toMatch(/^invalid_arguments: "timeZone" .*such as Europe\/Berlin/);
});
