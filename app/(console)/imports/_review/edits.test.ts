import { expect, test } from "vitest";
import { choicesOf } from "./edits";

test.for([
  ["a provider's", undefined, undefined],
  ["a preview's", "none", true],
])("renaming %s operation says whether it is taken only if it must", ([, change, take]) => {
  const key = "GET /pets";
  const edits = new Map([[key, { action: "browse" }]]);

  expect(choicesOf([{ key, taken: true, change }], edits)).toEqual([
    { key, action: "browse", take },
  ]);
});
