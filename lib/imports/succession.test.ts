import { expect, test } from "vitest";
import { inheritedLimits, successionOf } from "./succession";

const tool = (key, ...fields) => ({
  key,
  input: { properties: Object.fromEntries(fields.map((field) => [field, {}])) },
  choice: { taken: true, action: key },
});
const succession = successionOf(
  { id: "pets", tools: [tool("old"), tool("stays", "shop", "id")] },
  { id: "pets", tools: [tool("new"), tool("stays", "store", "id")] },
);
const sparing = (field) => ({ provider: "pets", field, toolsWithoutField: "allow" });

test.for([
  [{ tools: { pets_old: "ask" } }, { pets_new: "ask" }],
  [{ tools: { pets_old: "ask", pets_older: "deny" } }, { pets_new: "deny" }],
  [{ arguments: [{ tool: "pets_old", field: "id" }] }, { pets_new: "deny" }],
  [{ arguments: [sparing("shop")] }, { pets_stays: "deny" }],
  [{ arguments: [sparing("id")] }, {}],
  [{ tools: { pets_old: "deny", pets_new: "ask" } }, {}],
  [{ tools: { pets_stays: "deny", pets_get_job: "deny", toys_old: "deny" } }, {}],
  [{ otherwise: "deny", tools: { pets_old: "allow" } }, {}],
  [{ providers: { pets: "deny" }, tools: { pets_old: "ask" } }, {}],
])("%j gains %j when a tool and a field are replaced", ([policy, limits]) => {
  expect(inheritedLimits(policy, succession)).toEqual(limits);
});
