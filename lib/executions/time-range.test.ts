import fc from "fast-check";
import { expect, test } from "vitest";
import { timeOfId } from "@/lib/infra/ids";
import { readTimeRange } from "./time-range";

test.each([
  ["2026-03-01", "2026-03-01T00:00:00Z", "2026-03-02T00:00:00Z"],
  ["2026-03-01T09:30Z", "2026-03-01T09:30:00Z"],
  ["2026-03-01t09:30:15.123456z", "2026-03-01T09:30:15.123Z"],
  ["2026-03-01 09:30:00+02:00", "2026-03-01T07:30:00Z"],
  ["2026-03-01T09:30:00 02:00", "2026-03-01T07:30:00Z"],
  ["2026-03-01T21:30:00-0530", "2026-03-02T03:00:00Z"],
  ["0001-01-01", "1970-01-01T00:00:00Z"],
])("%s is read as %s", (text, start, end = start) => {
  const { gte, lt } = readTimeRange({ from: text, to: text });
  expect([timeOfId(gte), timeOfId(lt)]).toEqual([new Date(start), new Date(end)]);
});

test.each([
  [{ from: "2026-03-01T09:30" }, /"from" has no time zone/],
  [{ to: "yesterday" }, /"to" must be a date or a time/],
  [{ to: "01/03/2026" }, /"to" must be a date or a time/],
  [{ from: "2026-02-30" }, /day that does not exist/],
  [{ from: "2026-13-01T00:00Z" }, /day that does not exist/],
  [{ from: "2026-03-01T25:00Z" }, /time of day or an offset that does not exist/],
  [{ from: "2026-03-05", to: "2026-03-01" }, /"from" is later than "to"/],
])("%j is refused", (range, message) => {
  expect(() => readTimeRange(range)).toThrow(message);
});

test("any instant is read exactly, whichever offset it is written in", () => {
  const instant = fc.integer({ min: 0, max: Date.UTC(9999, 0) });
  fc.assert(
    fc.property(instant, fc.integer({ min: -720, max: 840 }), (time, minutes) => {
      const offset = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
      const local = new Date(time + minutes * 60_000).toISOString();
      const from = local.replace("Z", (minutes < 0 ? "-" : "+") + offset);
      expect(timeOfId(readTimeRange({ from }).gte).getTime()).toBe(time);
    }),
  );
});
