import fc from "fast-check";
import { expect, test } from "vitest";
import { postgresCredential } from "@/providers/postgres/credential";
import { editFields, revealFields } from "./fields";

const stored = {
  host: "db.example.com",
  port: 6432,
  database: "shop",
  user: "agent",
  password: "stored-password",
  tls: "verify",
};

const orEmpty = (...values: unknown[]) => fc.constantFrom(...values, "", " ", null);
const edits = fc.record(
  {
    host: orEmpty(stored.host, ` ${stored.host}\r\n`, "other.example.com"),
    port: orEmpty(6432, "6432", 1),
    user: orEmpty("agent", "root"),
    tls: orEmpty("VERIFY", "off"),
    password: orEmpty("new-password"),
  },
  { requiredKeys: [] },
);

test("no edit blanks the stored secret, or sends it anywhere new", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(edits, (edit) => {
      let data: Record<string, unknown>;
      try {
        data = editFields(postgresCredential, stored, edit).data;
      } catch (error) {
        expect(error).toMatchObject({ code: "invalid_arguments" });
        return void outcomes.add("refused");
      }
      outcomes.add(data.password);
      if (data.password !== "new-password") expect(data).toEqual(stored);
      expect(revealFields(postgresCredential, data).fields).not.toHaveProperty("password");
    }),
    { numRuns: 500 },
  );
  expect(outcomes).toEqual(new Set(["refused", "stored-password", "new-password"]));
});
