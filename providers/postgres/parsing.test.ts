import fc from "fast-check";
import { expect, test } from "vitest";
import { rowMaker } from "./rows";
import { findKeyword } from "./statement";
import { readTableName } from "./table-name";
import { decoderFor } from "./values";

const decodeJson = decoderFor(114);

test("the keyword is found behind any spaces and comments", () => {
  const filler = fc.constantFrom(" ", "\r\n", ";", "-- /* x\n", "/* -- */", "/*/* SHOW */*/");
  fc.assert(
    fc.property(fc.array(filler), (parts) => {
      const preamble = parts.join("");
      expect(findKeyword(`${preamble}Copy t`)).toEqual({ keyword: "COPY", start: preamble.length });
    }),
  );
});

test("any quoted schema and name are read back as they were", () => {
  const part = fc.string({ unit: fc.constantFrom('"', ".", " ", "A", "é"), minLength: 1 });
  const quote = (name) => `"${name.replaceAll('"', '""')}"`;
  fc.assert(
    fc.property(part, part, (schema, name) => {
      const parts = readTableName(`${quote(schema)}.${quote(name)}`);
      expect(parts).toEqual([schema, name, schema, name]);
    }),
  );
});

test("a row keeps every value, whatever its columns are named", () => {
  const name = fc.constantFrom("a", "a_2", "a_3", "a_2_2", "__proto__");
  fc.assert(
    fc.property(fc.array(fc.record({ name })), (columns) => {
      const values = columns.map((_, index) => index);
      expect(Object.values(rowMaker(columns)(values))).toEqual(values);
    }),
  );
});

test("JSON that JavaScript can hold is typed", () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 5 }), (text) => {
      expect(decodeJson(text)).toEqual(JSON.parse(text));
    }),
  );
});

test("no integer in JSON changes its digits", () => {
  fc.assert(
    fc.property(fc.bigInt({ min: -(10n ** 20n), max: 10n ** 20n }), (integer) => {
      expect(String(decodeJson(String(integer)))).toBe(String(integer));
    }),
  );
});
