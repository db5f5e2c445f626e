import fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { readTokens, toAdf } from "./from-markdown";
import { lex } from "./lex";
import { toMarkdown } from "./to-markdown";
import { joinRuns } from "./write-inline";

const text = (text, ...marks) => ({ type: "text", text, ...(marks.length > 0 && { marks }) });
const node = (type, ...content) => ({ type, content });
const paragraph = (words) => node("paragraph", text(words));
const read = (markdown) => readTokens(Lexer.lex(markdown));
const again = (markdown) => toMarkdown(read(markdown));

test.each([
  "# Größe\n\n**bold**, *slanted*, ~~gone~~, `a<b` and <u>under</u> H<sub>2</sub>O",
  "- a\n  - b\n    1. c\n    2. d\n- e\n\n  ```ts\n  f\n\n  g\n  ```",
  "7. a\n8. b",
  "- [x] a\n  - [ ] b\n- [ ] c",
  "````md\n```\n&amp; *a*\n```\n````",
  "| a | b |\n| --- | --- |\n| `x\\|y` | one<br>two |",
  "|  |  |\n| --- | --- |\n| a | b |",
  "> a\\\n> b\n\n---\n\n> [!WARNING]\n> Hot\n>\n> - a",
  "[@Editor](mention:557058:a-b) [Late](status:red) [a](https://example.com/\\(b\\)?c&d) <https://example.com>",
  "![Chart](https://example.com/a.png)",
])("%j is read as it was written", (markdown) => {
  expect(again(markdown)).toBe(markdown);
});

test.each([
  ["a\r\nb &amp; &#252; `&lt;`", "a\\\nb & ü `&lt;`"],
  [
    "- # a\n\n  > b\n\n  | c | d |\n  | - | - |\n  | e | f |",
    "- **a**\n\n  b\n\n  c | d\n\n  e | f",
  ],
  ["1. [x] ![a](https://example.com)", "1. ☑\n\n   ![a](https://example.com)"],
  ["- [x] a\n- b", "- ☑ a\n- b"],
  ["- [x] a\n\n- [ ] b", "- [x] a\n- [ ] b"],
  ["**`a`** List<T>", "`a` List\\<T>"],
  ["see ![a](https://example.com)", "see [a](https://example.com)"],
])("%j takes a form that Jira allows", (markdown, plainer) => {
  expect(again(markdown)).toBe(plainer);
});

test("Markdown becomes Jira's own nodes", async () => {
  const mention = { type: "mention", attrs: { id: "5b10", text: "@Editor" } };
  const line = node("paragraph", text("a", { type: "strong" }), text(" "), mention);
  expect((await toAdf("\uFEFF- **a** [@Editor](mention:5b10)\n  - b")).content).toEqual([
    node(
      "bulletList",
      node("listItem", line, node("bulletList", node("listItem", paragraph("b")))),
    ),
  ]);
});

test("a status in a color that Jira lacks is refused with those that it has", () => {
  expect(() => read("[Late](status:orange)")).toThrow("one of: neutral, purple");
});

test("merged cells keep their columns, and what Markdown lacks is still shown", () => {
  const cell = (words, attrs = {}) => ({ ...node("tableCell", paragraph(words)), attrs });
  const table = node(
    "table",
    node("tableRow", cell("a", { rowspan: 2 }), cell("b")),
    node("tableRow", cell("c")),
  );
  const date = { type: "date", attrs: { timestamp: "1798761600000" } };
  const expand = { ...node("expand", node("paragraph", date)), attrs: { title: "More" } };
  const file = node("mediaGroup", { type: "media", attrs: { id: "f1", alt: "a.pdf" } });
  expect(toMarkdown(node("doc", table, expand, file))).toBe(
    "|  |  |\n| --- | --- |\n| a | b |\n|  | c |\n\n**More**\n\n2027-01-01\n\n![a.pdf](attachment:f1)",
  );
});

test("any styled text survives being read and written again", () => {
  const words = fc.string({
    unit: fc.constantFrom(..."aü1 .*_~`[]()<>#-+=!&;|\\"),
    minLength: 1,
    maxLength: 6,
  });
  const marks = fc.subarray([{ type: "strike" }, { type: "em" }, { type: "strong" }], {
    maxLength: 1,
  });
  const runs = fc.array(fc.tuple(words, marks), { minLength: 1, maxLength: 4 });
  const property = fc.property(runs, (given) => {
    const content = joinRuns(given.map(([words, marks]) => text(words, ...marks)));
    fc.pre(!/^ | $/.test(content.map((run) => run.text).join("")));
    const blocks = [node("paragraph", ...content)];
    expect(read(toMarkdown(node("doc", ...blocks))).content).toEqual(blocks);
  });
  fc.assert(property, { numRuns: 1000 });
});

test("a cell that claims a billion columns does not get them", () => {
  const cell = { ...node("tableHeader", paragraph("a")), attrs: { colspan: 1e9 } };
  const row = node("tableRow", cell, cell);
  expect(toMarkdown(node("doc", node("table", row)))).toMatch(/^\| a (\| {2}){63}\| a \|\n/);
});

test.each([
  ["long", "**a* ".repeat(100_000)],
  ["short", Array.from({ length: 40 }, (_, line) => `${">".repeat(39 - line)}a`).join("\n")],
])(
  "a %s text that would take minutes is given up, and others are read meanwhile",
  async (_, text) => {
    const slow = lex(text, 500).catch(({ message }) => message);
    const others = await Promise.all([..."abcde"].map(toAdf));
    expect(others.map(toMarkdown)).toEqual([..."abcde"]);
    expect(await slow).toContain("too tangled");
  },
);

test.each([
  ["nesting", `${"> ".repeat(100)}${"a".repeat(30_000)}`, "too tangled"],
  ["a table", `${"|a".repeat(300)}\n${"|-".repeat(300)}${"\nb".repeat(300)}`, "too tangled"],
  ["length", "a".repeat(32_768), "Jira takes 32767"],
])("Markdown that is too large by %s is refused", async (_cause, markdown, message) => {
  await expect(toAdf(markdown)).rejects.toThrow(message);
});
