import { expect, test } from "vitest";
import { formatDuration, formatShare } from "./formats";

test.each([
  [0, 10, "0%"],
  [1, 100_000, "<0.1%"],
  [1, 3, "33.3%"],
  [99_999, 100_000, ">99.9%"],
  [10, 10, "100%"],
])("%i of %i is %s", (part, whole, text) => {
  expect(formatShare(part, whole)).toBe(text);
});

test.each([
  [null, "–"],
  [0, "0 ms"],
  [156, "160 ms"],
  [999, "1 s"],
  [12_527, "13 s"],
])("a duration of %s reads %s", (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});
