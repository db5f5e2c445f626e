import fc from "fast-check";
import { expect, test } from "vitest";
import { splitText } from "./split-text";

const FAMILY = "👩‍👩‍👧";

test.each([
  ["nowhere in text that fits", "0123456789", ["0123456789"]],
  ["after a paragraph before a line", "abcde\n\nf\ngh ij", ["abcde\n\n", "f\ngh ij"]],
  ["after a line before a word", "abcde\nf gh ij", ["abcde\n", "f gh ij"]],
  ["after a word", "abcdef ghijkl", ["abcdef ", "ghijkl"]],
  ["at the limit if the only boundary is early", "a bcdefghijkl", ["a bcdefghi", "jkl"]],
  ["before a joined emoji", `abcd${FAMILY}`, ["abcd", FAMILY]],
  ["before a letter with its accent", "abcdefghie\u0301", ["abcdefghi", "e\u0301"]],
  ["before a CRLF", "abcdefghi\r\nj", ["abcdefghi", "\r\nj"]],
  ["between two flags", "🇩🇪🇫🇷🇯🇵", ["🇩🇪🇫🇷", "🇯🇵"]],
])("cuts %s", (_where, text, parts) => {
  expect(splitText(text, 10)).toEqual(parts);
});

test("parts fit, join to the original and hold no half of a surrogate pair", () => {
  const unit = fc.constantFrom("a", " ", "\n", "\r\n", "\u0301", "😀", "\u{1F3FD}", FAMILY);
  const anyText = fc.string({ unit, minLength: 1, maxLength: 100, size: "max" });
  fc.assert(
    fc.property(anyText, fc.integer({ min: 2, max: 30 }), (text, limit) => {
      const parts = splitText(text, limit);
      expect(parts.join("")).toBe(text);
      expect(parts.filter((part) => !part || part.length > limit)).toEqual([]);
      expect(parts.filter((part) => /\p{Surrogate}/u.test(part))).toEqual([]);
    }),
  );
});
