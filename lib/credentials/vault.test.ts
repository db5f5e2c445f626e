import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MasterKey } from "./master-key";
import { Vault } from "./vault";

const vault = new Vault(new MasterKey(1, randomBytes(32)));
const owner = { id: "row-1", organizationId: "organization-1", type: "acme_api" };
const row = { ...owner, ...vault.seal(owner, { apiKey: "planted" }) };

test("opens what it sealed", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (apiKey) => {
      expect(vault.open({ ...owner, ...vault.seal(owner, { apiKey }) })).toEqual({ apiKey });
    }),
  );
});

test("never seals the same way twice", () => {
  expect(vault.seal(owner, { apiKey: "planted" }).sealed).not.toEqual(row.sealed);
});

test.each([
  { id: "row-2" },
  { organizationId: "organization-2" },
  { type: "http_api" },
  { keyVersion: 2 },
])("does not open with %j", (change) => {
  expect(() => vault.open({ ...row, ...change })).toThrow(/cannot be decrypted/);
});

test("does not open under another master key", () => {
  const other = new Vault(new MasterKey(1, randomBytes(32)));
  expect(() => other.open(row)).toThrow(/cannot be decrypted/);
});

test("notices any changed byte, and any cut", () => {
  for (const index of row.sealed.keys()) {
    const changed = row.sealed.map((byte, at) => (at === index ? byte ^ 1 : byte));
    for (const sealed of [changed, row.sealed.slice(0, index)]) {
      expect(() => vault.open({ ...row, sealed })).toThrow(/cannot be decrypted/);
    }
  }
});
