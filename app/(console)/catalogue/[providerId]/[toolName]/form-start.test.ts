import fc from "fast-check";
import { expect, test } from "vitest";
import { describePublicly } from "@/lib/calls/describe-publicly";
import { builtInNodes } from "@/providers";
import { startFrom } from "./form-start";

const node = builtInNodes.find(({ name }) => name === "http_request");
const tool = { name: node.name, ...describePublicly(node), accounts: [{ reference: "mine" }] };
const start = (call) => startFrom({ tool: node.name, credentials: {}, ...call }, tool);

test.each([
  [{ tool: "http_get", arguments: { url: "u" } }, {}, "another tool"],
  [{ withheld: "role", arguments: null }, {}, "withheld"],
  [{ arguments: "[redacted]" }, {}, "no arguments"],
  [{ arguments: { truncated: true, bytes: 70_000, preview: "{" } }, {}, "cut"],
  [{ arguments: { url: "u", body: null } }, { url: "u" }, /^Filled in from an earlier call\.$/],
  [{ arguments: { method: "FETCH", headers: { a: 1 } } }, {}, "do not fit: method, headers"],
  [{ arguments: { headers: { a: "[redacted]" } } }, { headers: { a: "[redacted]" } }, "Headers"],
])("the call %j fills in %j", (call, values, note) => {
  expect(start(call).values).toEqual(values);
  expect(start(call).notes.join(" ")).toMatch(note);
});

test.each([
  [{ arguments: {} }, undefined],
  [{ arguments: {}, credentials: { http_api: "mine" } }, "mine"],
  [{ arguments: { credentials: { http_api: "mine" } } }, "mine"],
  [{ arguments: {}, credentials: { http_api: "deleted" } }, ""],
])("the call %j chooses the account %j", (call, reference) => {
  expect(start(call).reference).toBe(reference);
});

test("whatever a refused call held, each field gets its own type or nothing", () => {
  const fields = fc.constantFrom("url", "maxLength", "constructor", "credentials", "other");
  fc.assert(
    fc.property(fc.dictionary(fields, fc.jsonValue()), (args) => {
      const { url = "", maxLength = 0, ...rest } = start({ arguments: args }).values;
      expect([typeof url, typeof maxLength, rest]).toEqual(["string", "number", {}]);
    }),
  );
});
