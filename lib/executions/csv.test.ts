import fc from "fast-check";
import { expect, test } from "vitest";
import { csvLine } from "./csv";

/** RFC 4180's grammar. Text that it does not cover makes it throw. */
function parseCsv(text: string): string[][] {
  const field = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/y;
  const records: string[][] = [[]];
  while (field.lastIndex < text.length) {
    const [, quoted, bare, end] = field.exec(text);
    records.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== ",") records.push([]);
  }
  return records.slice(0, -1);
}

const cell = fc.oneof(
  fc.string({ unit: fc.constantFrom(..."=+-@\t\r\n\",;' a1") }),
  fc.string({ unit: "grapheme" }),
);
const table = fc.array(fc.array(cell, { minLength: 1 }));

test("every cell is read back in its place, as it was or behind an apostrophe", () => {
  fc.assert(
    fc.property(table, (rows) => {
      const expected = rows.map((row) => row.map((text) => expect.toBeOneOf([text, `'${text}`])));
      expect(parseCsv(rows.map(csvLine).join(""))).toEqual(expected);
    }),
  );
});

test("no cell is read back as the start of a formula", () => {
  fc.assert(
    fc.property(table, (rows) => {
      for (const text of parseCsv(rows.map(csvLine).join("")).flat()) {
        expect(text).not.toMatch(/^([\t\r]| *[=+\-@])/);
      }
    }),
  );
});

test.each([
  ["Grüße 東京", "Grüße 東京"],
  ["a=b-c", "a=b-c"],
  ['{"a":1}', '"{""a"":1}"'],
  ["=1+1", "'=1+1"],
  ["＝1+1", "'＝1+1"],
  ["a;b", '"a;b"'],
])("%j is written as %j", (text, written) => {
  expect(csvLine([text])).toBe(`${written}\r\n`);
});

test("a cell too long for Excel is cut between characters, and says so", () => {
  const [[text]] = parseCsv(csvLine([`a${"😀".repeat(20_000)}`]));
  expect(text.length).toBeLessThanOrEqual(32_767);
  expect(text).toMatch(/😀 \[cut: .+\]$/u);
});
