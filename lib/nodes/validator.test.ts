import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { findProblems } from "./validator";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function validateOnce(name) {
  const schema = { type: "object", properties: { [name]: { type: "string", format: "email" } } };
  expect(findProblems(schema, { [name]: "none" })).toEqual([
    `"${name}" must match format "email".`,
  ]);
  return new WeakRef(schema);
}

test("a schema that nothing else holds does not stay in memory", async () => {
  const schemas = Array.from({ length: 20 }, (_, index) => validateOnce(`field${index}`));
  await nextTurn();
  collectGarbage();

  // V8 may still hold one in code that it has optimized. A leak would hold them all.
  expect(schemas.filter((schema) => schema.deref()).length).toBeLessThan(5);
});

test.each([
  ["2027-03-01T10:30:00+01:00", 0],
  ["2027-03-01 10:30:00+01", 0],
  ["2027-03-01T10:30:00+01", 1],
  ["2027-06-30T23:59:60Z", 1],
  ["2027-02-30T10:30:00Z", 1],
])("a date-time passes only if it can be read as a moment: %s", (text, count) => {
  expect(findProblems({ type: "string", format: "date-time" }, text)).toEqual(
    Array(count).fill(expect.stringContaining("such as 2027-03-01T09:30:00Z")),
  );
});
