import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldsBySource } from "@/lib/imports/schema/shape";
import { contentOf, readApi } from "@/testing/api-description";

const TEXT = { type: "string" };
const objectOf = (names, schema = TEXT) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, schema])),
});

function read({ path = "/a", query = [], body = [], schema = objectOf(body) }, former?) {
  const parameters = query.map((name) => ({ name, in: "query" }));
  const patch = { operationId: "edit", parameters, requestBody: contentOf(schema) };
  return readApi({ [path]: { patch } }, {}, former);
}

/** What each field of the input stands for. */
function meanings({ tools: [{ binding }] }) {
  return Object.fromEntries(
    Object.entries({ ...binding.parameters, body: binding.body }).flatMap(([part, { shape }]) =>
      Array.from(fieldsBySource(shape), ([name, field]) => [field, `${part} ${name}`]),
    ),
  );
}

test.for([
  [
    "a parameter has a body field's name",
    { body: ["name"] },
    { query: ["name"], body: ["name"] },
    { name: "body name", queryName: "query name" },
  ],
  [
    "a parameter has the name of a body field that is gone",
    { body: ["name"] },
    { query: ["name"], body: ["title"] },
    { queryName: "query name", title: "body title" },
  ],
  [
    "the parameter that had the plain name is gone",
    { query: ["id"], body: ["id"] },
    { body: ["id"] },
    { bodyId: "body id" },
  ],
  [
    "the operation moves, and a field is spelt as another's name",
    { body: ["user_id"] },
    { path: "/v2/a", body: ["user_id", "userId"] },
    { userId: "body user_id", userId2: "body userId" },
  ],
  [
    "placeholders are renamed",
    { path: "/{shop}/{id}", body: ["x"] },
    { path: "/{id}/{item}", body: ["x"] },
    { shop: "path id", id: "path item", x: "body x" },
  ],
])("names stay with what they named when %s", async ([, before, after, expected]) => {
  expect(meanings(await read(after, await read(before)))).toEqual(expected);
});

test("so do those inside a list, and the one that clears fields", async () => {
  const version = (names, more) => ({
    schema: {
      properties: { lines: { type: "array", items: objectOf(names), nullable: true }, ...more },
    },
  });
  const before = await read(version(["sku_id"]));
  const { tools } = await read(version(["sku_id", "skuId"], { clear: TEXT }), before);
  expect(tools[0].binding.body.shape).toMatchObject({
    clear: "clear",
    fields: { lines: { each: { fields: { skuId: { name: "sku_id" } } } } },
  });
});

test("no change renames a field, and reading the same text again changes nothing", async () => {
  const names = fc.subarray(["id", "a_b", "aB", "aB2", "bodyId", "queryId", "credentials"]);
  const version = fc.record({ query: names, body: names });
  await fc.assert(
    fc.asyncProperty(version, version, async (one, other) => {
      const before = await read(one);
      const after = await read(other, before);
      const present = Object.values(meanings(after));
      const staying = Object.entries(meanings(before)).filter(([, is]) => present.includes(is));
      expect(meanings(after)).toMatchObject(Object.fromEntries(staying));
      expect(await read(other, after)).toEqual(after);
    }),
    { numRuns: 40 },
  );
});
