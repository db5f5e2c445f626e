import { randomUUID } from "node:crypto";
import type { MarkedToken, Token, Tokens } from "marked";
import { invalidArguments } from "@/lib/nodes";
import { type AdfNode, ALERTS, MAX_LENGTH } from "./adf";
import { lex, tooTangled } from "./lex";
import { readInline, textNodes } from "./read-inline";

/** Jira allows fewer kinds of block inside these. What it refuses there becomes plainer. */
type Parent = "doc" | "panel" | "blockquote" | "listItem";

export async function toAdf(markdown: string): Promise<AdfNode> {
  if (markdown.length > MAX_LENGTH) {
    throw invalidArguments(`A text has ${markdown.length} characters. Jira takes ${MAX_LENGTH}.`);
  }
  return readTokens(await lex(markdown.replace(/^\uFEFF/, "")));
}

export function readTokens(tokens: Token[]): AdfNode {
  try {
    return { type: "doc", version: 1, content: readBlocks(tokens, "doc") };
  } catch (error) {
    throw error instanceof RangeError ? tooTangled() : error;
  }
}

function readBlocks(tokens: Token[], parent: Parent): AdfNode[] {
  return (tokens as MarkedToken[]).flatMap((token) => readBlock(token, parent));
}

function readBlock(token: MarkedToken, parent: Parent): AdfNode[] {
  const isRoomy = parent === "doc" || parent === "panel";
  switch (token.type) {
    case "space":
    case "def":
    case "checkbox":
      return [];
    case "paragraph":
    case "text":
      return [readImage(token.tokens) ?? paragraph(readInline(token.tokens))];
    case "heading":
      return isRoomy
        ? [{ type: "heading", attrs: { level: token.depth }, content: readInline(token.tokens) }]
        : [paragraph(readInline(token.tokens, [{ type: "strong" }]))];
    case "code": {
      const language = token.lang?.split(/\s/)[0];
      const content = token.text ? [{ type: "text", text: token.text }] : [];
      return [{ type: "codeBlock", ...(language && { attrs: { language } }), content }];
    }
    case "hr":
      return [isRoomy ? { type: "rule" } : paragraph(textNodes("---"))];
    case "blockquote":
      return parent === "doc" ? [readQuote(token)] : readBlocks(token.tokens, parent);
    case "list":
      return [parent !== "blockquote" && isTaskList(token) ? readTasks(token) : readList(token)];
    case "table":
      return parent === "doc" ? [readTable(token)] : readRowsAsLines(token);
    default:
      return [paragraph(textNodes(token.raw.trimEnd()))];
  }
}

function paragraph(content: AdfNode[] = []): AdfNode {
  return { type: "paragraph", content };
}

/** An image is a block in Jira. Among text it becomes a link. */
function readImage(tokens: Token[] = []): AdfNode | undefined {
  const [image] = tokens;
  if (tokens.length > 1 || image?.type !== "image" || !/^https?:/.test(image.href))
    return undefined;
  const media = { type: "media", attrs: { type: "external", url: image.href, alt: image.text } };
  return { type: "mediaSingle", attrs: { layout: "center" }, content: [media] };
}

function readQuote({ text, tokens }: Tokens.Blockquote): AdfNode {
  const panelType = Object.keys(ALERTS).find((kind) => text.startsWith(`[!${ALERTS[kind]}]\n`));
  let content = readBlocks(tokens, panelType ? "panel" : "blockquote");
  if (panelType) {
    // The alert's word and the line break after it.
    content[0]?.content?.splice(0, 2);
    content = content.filter((block) => block.content?.length !== 0);
  }
  if (content.length === 0) content.push(paragraph());
  return panelType
    ? { type: "panel", attrs: { panelType }, content }
    : { type: "blockquote", content };
}

function readList({ ordered, start, items }: Tokens.List): AdfNode {
  const content = items.map(({ tokens, task, checked }) => {
    const blocks = readBlocks(tokens, "listItem");
    const mayLead = task ? ["paragraph"] : ["paragraph", "codeBlock", "mediaSingle"];
    if (!mayLead.includes(blocks[0]?.type ?? "")) blocks.unshift(paragraph());
    if (task) blocks[0]?.content?.unshift(...textNodes(checked ? "☑ " : "☐ "));
    return { type: "listItem", content: blocks };
  });
  return ordered
    ? { type: "orderedList", attrs: { order: Number(start) }, content }
    : { type: "bulletList", content };
}

function partsOf({ tokens }: Tokens.ListItem): MarkedToken[] {
  return tokens.filter(({ type }) => type !== "space" && type !== "checkbox") as MarkedToken[];
}

/** A task holds one paragraph, and only tasks beneath it. */
function isTaskList({ ordered, items }: Tokens.List): boolean {
  const isTasks = (part: MarkedToken): boolean => part.type === "list" && isTaskList(part);
  const isText = ({ type }: MarkedToken): boolean => type === "text" || type === "paragraph";
  return (
    !ordered &&
    items.every(
      (item) =>
        item.task && partsOf(item).every((part, at) => (at === 0 ? isText(part) : isTasks(part))),
    )
  );
}

function readTasks({ items }: Tokens.List): AdfNode {
  const content = items.flatMap((item) => {
    const [text, ...lists] = partsOf(item) as [Tokens.Text?, ...Tokens.List[]];
    const attrs = { localId: randomUUID(), state: item.checked ? "DONE" : "TODO" };
    return [
      { type: "taskItem", attrs, content: readInline(text?.tokens) },
      ...lists.map(readTasks),
    ];
  });
  return { type: "taskList", attrs: { localId: randomUUID() }, content };
}

/** Markdown has no table without a header, so an empty one stands for none. */
function readTable({ header, rows }: Tokens.Table): AdfNode {
  const hasHeader = rows.length === 0 || header.some(({ text }) => text);
  const content = (hasHeader ? [header, ...rows] : rows).map((cells) => ({
    type: "tableRow",
    content: cells.map((cell) => ({
      type: cell.header ? "tableHeader" : "tableCell",
      content: [paragraph(readInline(cell.tokens))],
    })),
  }));
  return { type: "table", content };
}

function readRowsAsLines({ header, rows }: Tokens.Table): AdfNode[] {
  return [header, ...rows].map((cells) =>
    paragraph(
      cells.flatMap(({ tokens }, at) => [...textNodes(at > 0 ? " | " : ""), ...readInline(tokens)]),
    ),
  );
}
