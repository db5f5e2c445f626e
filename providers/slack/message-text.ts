import { decodeText } from "./text";

/** A block, or an element of one. */
interface Block {
  type?: string;
  title?: string | Block;
  subtitle?: Block;
  text?: string | Block;
  body?: Block;
  fields?: Block[];
  elements?: Block[];
  child_blocks?: Block[];
  tasks?: Block[];
  /** A table's rows are lists of cells. A layout's are not, and it has a fallback. */
  rows?: (Block[] | object)[];
  fallback?: Block[];
  /** In rich text, a link, a mention or an emoji has one of these. */
  url?: string;
  user_id?: string;
  usergroup_id?: string;
  channel_id?: string;
  range?: string;
  name?: string;
}

interface Attachment {
  pretext?: string;
  title?: string;
  text?: string;
  fields?: { title?: string; value?: string }[];
  blocks?: Block[];
  fallback?: string;
}

export interface Content {
  text?: string;
  blocks?: Block[];
  attachments?: Attachment[];
}

type Line = string | undefined;

const CONTROLS = ["actions", "context_actions", "input"];

/** In an alert from another app, `text` is often a mere headline for the notification. */
export function wordsOf({ text: given, blocks = [], attachments = [] }: Content): Line {
  const text = decodeText(given) ?? "";
  const shown = [
    ...blocks.filter((block) => !repeats(block, text)).flatMap(linesOfBlock),
    ...attachments.flatMap(linesOfAttachment),
  ];
  return [text, ...shown.filter((line) => line !== text)].filter(Boolean).join("\n") || undefined;
}

/** Slack gives what was typed twice: as text with markup, and as rich text. */
function repeats(block: Block, text: string): boolean {
  if (block.type !== "rich_text") return false;
  const words = wordsIn(text);
  return [...wordsIn(typedIn(block))].every((word) => words.has(word));
}

function typedIn(block: Block): string {
  if (block.elements) return block.elements.map(typedIn).join(" ");
  return block.type === "emoji" ? "" : inlineText(block);
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}]+/gu));
}

function linesOfBlock(block: Block | string | undefined): Line[] {
  if (!block || typeof block === "string") return [decodeText(block)];
  const { type = "", title, subtitle, text, body, elements = [], rows = [] } = block;
  if (CONTROLS.includes(type)) return [];
  if (type === "raw_text") return [`${text}`];
  if (/^rich_text_(section|quote|preformatted)$/.test(type)) {
    return [elements.map(inlineText).join("").trimEnd()];
  }
  const inner = [block.fields, elements, block.child_blocks, block.tasks, block.fallback].flat();
  const cellText = (cell: Block): string => linesOfBlock(cell).filter(Boolean).join(" ");
  return [
    ...[title, subtitle, text, body, ...inner].flatMap(linesOfBlock),
    ...rows.filter(Array.isArray).map((cells) => cells.map(cellText).join(" | ")),
  ];
}

/** In the form that a message's text has it. Rich text is not escaped. */
function inlineText(element: Block): string {
  const { type, text, url, user_id, usergroup_id, channel_id, range, name } = element;
  if (url) return text ? `<${url}|${text}>` : `<${url}>`;
  if (user_id) return `<@${user_id}>`;
  if (usergroup_id) return `<!subteam^${usergroup_id}>`;
  if (range) return `<!${range}>`;
  if (channel_id) return `<#${channel_id}>`;
  return type === "emoji" ? `:${name}:` : `${text ?? ""}`;
}

function linesOfAttachment(attachment: Attachment): Line[] {
  const { pretext, title, text, fields = [], blocks = [], fallback } = attachment;
  const named = fields.map(({ title, value }) => [title, value].filter(Boolean).join(": "));
  const lines = [pretext, title, text, ...named, ...blocks].flatMap(linesOfBlock);
  return lines.some(Boolean) ? lines : [decodeText(fallback)];
}
