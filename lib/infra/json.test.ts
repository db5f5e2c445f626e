import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_JSON_DEPTH, mapStrings, parseJson } from "./json";

const TOO_DEEP = "The body is nested more than 64 levels deep.";
const parse = (text) => parseJson(text, "The body");
const nest = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);

test("reads what JSON.parse reads", () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 10 }), (text) => {
      expect(parse(text)).toEqual(JSON.parse(text));
    }),
  );
});

test("reads JSON that starts with a byte order mark", () => {
  expect(parse('\uFEFF{"a":1}\r\n')).toEqual({ a: 1 });
});

test.each([
  ["lists", "[".repeat(4_000_000)],
  ["objects", '{"a":'.repeat(800_000)],
])("refuses megabytes of nested %s", (_kind, text) => {
  expect(() => parse(text)).toThrow(TOO_DEEP);
});

test("lists side by side do not add up to depth", () => {
  expect(parse(JSON.stringify(Array(1000).fill([])))).toHaveLength(1000);
});

test("brackets, quotes and backslashes in a string neither add depth nor hide it", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'[]{}"\\') }), (text) => {
      const withDepth = (depth) => `[${JSON.stringify(text)},${nest(depth - 1)}]`;
      expect(parse(withDepth(MAX_JSON_DEPTH))[0]).toBe(text);
      expect(() => parse(withDepth(MAX_JSON_DEPTH + 1))).toThrow(TOO_DEEP);
    }),
  );
});

test.each([
  ['{"key": hunter2}', "The body is not valid JSON."],
  ['{"key":"hunter2",}', "The body is not valid JSON (at position 17)."],
  ["", "The body is not valid JSON."],
])("the error for %j does not quote it", (text, message) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: "invalid_arguments", message }),
  );
});

test("mapStrings changes names and values, and tells each value's property", () => {
  const label = (text, property) => `${property ?? "name"}:${text}`;
  expect(mapStrings({ a: ["x", 1, null, { b: "y" }] }, label)).toEqual({
    "name:a": ["a:x", 1, null, { "name:b": "b:y" }],
  });
});
