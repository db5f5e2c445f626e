import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, encodeParts } from "./text";

test("each part of plain text fits, holds no markup and decodes alone to the original", () => {
  const piece = fc.constantFrom("&", "<", ">", "&amp;", "a", "é", "👩‍💻", "b ", "c\n");
  const runs = fc.array(fc.tuple(piece, fc.integer({ min: 1, max: 1500 })), { minLength: 1 });
  fc.assert(
    fc.property(runs, (given) => {
      const text = `${given.map(([run, times]) => run.repeat(times)).join("")}.`;
      const parts = encodeParts(text, "plain");

      expect(parts.map(decodeText).join("")).toBe(text);
      for (const part of parts) {
        expect(part.length).toBeLessThanOrEqual(4000);
        expect(part).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)|\p{Surrogate}/u);
      }
    }),
  );
});

test.each([
  "```\nfirst line\n\nsecond line\n```",
  "`some inline code`",
  "*some bold words*",
  "_some snake_case words_",
  "~some struck words~",
  "<https://example.com|a link's label>",
  "\n> a quoted line\n",
  "&amp;",
])("%j stays in one part wherever the limit falls", (markup) => {
  for (let overhang = 0; overhang <= markup.length; overhang++) {
    const text = `${"-".repeat(4000 - overhang)}${markup}${"-".repeat(50)}`;
    const parts = encodeParts(text, "mrkdwn");

    expect(parts.join("")).toBe(text);
    expect(parts.filter((part) => part.includes(markup.trim()))).toHaveLength(1);
  }
});
