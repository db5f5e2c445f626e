import type { MarkedToken, Token, Tokens } from "marked";
import { invalidArguments } from "@/lib/nodes";
import { type AdfNode, type Mark, TAGS } from "./adf";
import { joinRuns } from "./write-inline";

const STYLES = { strong: "strong", em: "em", del: "strike" };
const STATUS_COLORS = ["neutral", "purple", "blue", "red", "yellow", "green"];
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: "\u00a0",
};

export function readInline(tokens: Token[] = [], marks: Mark[] = []): AdfNode[] {
  const opened = new Set<Mark>();
  const nodes = (tokens as MarkedToken[]).flatMap((token) => {
    const [, closes, name = ""] =
      (token.type === "html" && /^<(\/?)(b|i|s|u|sub|sup)>$/.exec(token.raw)) || [];
    const style = TAGS[name];
    if (!style || (closes && !opened.has(style))) return readToken(token, [...marks, ...opened]);
    if (closes) opened.delete(style);
    else opened.add(style);
    return [];
  });
  return joinRuns(nodes);
}

function readToken(token: MarkedToken, marks: Mark[]): AdfNode[] {
  switch (token.type) {
    case "strong":
    case "em":
    case "del":
      return readInline(token.tokens, [...marks, { type: STYLES[token.type] }]);
    case "codespan":
      // Jira lets code be a link, and have no other style.
      return textNodes(token.text, [
        ...marks.filter(({ type }) => type === "link"),
        { type: "code" },
      ]);
    case "link":
    case "image":
      return readLink(token, marks);
    case "br":
      return [{ type: "hardBreak" }];
    case "checkbox":
      return [];
    case "escape":
      return textNodes(token.text, marks);
    case "text":
      return textNodes(decodeEntities(token.text), marks);
    default:
      return textNodes(/^<br ?\/?>$/i.test(token.raw) ? "\n" : token.raw, marks);
  }
}

function readLink(token: Tokens.Link | Tokens.Image, marks: Mark[]): AdfNode[] {
  const { href, title, raw } = token;
  const [, kind, value] = /^(mention|status|attachment):(.*)/.exec(href) ?? [];
  if (kind === "attachment") return textNodes(raw, marks);
  if (kind) {
    const text = readInline(token.tokens)
      .map((node) => node.text ?? " ")
      .join("");
    if (!value || !text)
      throw invalidArguments(`${raw} needs a text, and a value after "${kind}:".`);
    if (kind === "status" && !STATUS_COLORS.includes(value) && !/^#[\da-f]{6}$/i.test(value)) {
      throw invalidArguments(`The color of ${raw} must be one of: ${STATUS_COLORS.join(", ")}.`);
    }
    return [
      { type: kind, attrs: kind === "mention" ? { id: value, text } : { color: value, text } },
    ];
  }
  if (raw === `<${href}>` && /^https?:/.test(href))
    return [{ type: "inlineCard", attrs: { url: href } }];
  const linked = [...marks, { type: "link", attrs: { href, ...(title && { title }) } }];
  return token.text ? readInline(token.tokens, linked) : textNodes(href, linked);
}

/** Jira refuses empty text and a repeated style. A new line stays one, as in its own editor. */
export function textNodes(text: string, marks: Mark[] = []): AdfNode[] {
  const distinct = [...new Map(marks.map((mark) => [mark.type, mark])).values()];
  const style = distinct.length > 0 && { marks: distinct };
  return text
    .split("\n")
    .flatMap((line, at): AdfNode[] => [
      ...(at > 0 ? [{ type: "hardBreak" }] : []),
      ...(line ? [{ type: "text", text: line, ...style }] : []),
    ]);
}

function decodeEntities(text: string): string {
  return text.replace(
    /&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g,
    (whole, name, digits) => {
      const point = Number(`0${digits}`);
      return (
        ENTITIES[name] ?? (point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : whole)
      );
    },
  );
}
