import { escapeLineStart, escapeMarkdown, escapeUrl } from "@/providers/_markdown/escape";
import { type AdfNode, ALERTS } from "./adf";
import { fenceFor, writeInline } from "./write-inline";

/** A cell may claim to span any number of columns. It is believed up to this one. */
const LAST_MERGED_COLUMN = 64;

export function toMarkdown(document: AdfNode | null | undefined): string {
  return writeBlocks(document?.content);
}

function writeBlocks(nodes: AdfNode[] = [], isItem = false): string {
  let text = "";
  for (const node of nodes) {
    const block = writeBlock(node);
    // Only a list that starts at 1 may follow a line directly.
    const isTight = isItem && /^(- |1\. )\S/.test(block);
    if (block) text += (text && (isTight ? "\n" : "\n\n")) + block;
  }
  return text;
}

function writeBlock(node: AdfNode): string {
  const { type, attrs = {}, content = [] } = node;
  switch (type) {
    case "paragraph":
    case "caption":
      return writeLines(content);
    case "heading":
      return `${"#".repeat(Number(attrs.level))} ${writeInline(content).replaceAll("\n", "<br>").replace(/#$/, "\\#")}`;
    case "codeBlock": {
      const code = content.map(({ text }) => text).join("");
      const fence = fenceFor(code, 3);
      return `${fence}${attrs.language ?? ""}\n${code}\n${fence}`;
    }
    case "rule":
      return "---";
    case "blockquote":
      return quoted(writeBlocks(content));
    case "panel":
      return quoted(`[!${ALERTS[`${attrs.panelType}`] ?? "NOTE"}]\n${writeBlocks(content)}`);
    case "bulletList":
    case "orderedList":
      return content
        .map((item, at) => {
          const marker = type === "bulletList" ? "- " : `${Number(attrs.order ?? 1) + at}. `;
          return marker + indent(writeBlocks(item.content, true), marker.length);
        })
        .join("\n");
    case "taskList":
    case "decisionList":
      return content.map(writeTask).join("\n");
    case "table":
      return writeTable(content);
    case "expand":
    case "nestedExpand":
      return `${attrs.title ? `**${escapeMarkdown(`${attrs.title}`.trim())}**\n\n` : ""}${writeBlocks(content)}`;
    case "media":
      return `![${escapeMarkdown(`${attrs.alt ?? ""}`)}](${escapeUrl(`${attrs.url ?? `attachment:${attrs.id}`}`)})`;
    default:
      return node.content ? writeBlocks(content) : writeLines([node]);
  }
}

function writeLines(content: AdfNode[] = []): string {
  return writeInline(content)
    .trim()
    .split("\n")
    .map((line) => escapeLineStart(line.trim()).replace(/^[=|:]/, "\\$&"))
    .join("\\\n");
}

/** A task's subtasks are a list beside it, and not inside it. */
function writeTask(item: AdfNode): string {
  if (item.type === "taskList") return `  ${indent(writeBlock(item), 2)}`;
  const box =
    item.type === "decisionItem" ? "Decision:" : item.attrs?.state === "DONE" ? "[x]" : "[ ]";
  const text = item.type === "blockTaskItem" ? writeBlocks(item.content) : writeLines(item.content);
  return `- ${box} ${indent(text, 2)}`;
}

function writeTable(rows: AdfNode[]): string {
  const grid: string[][] = rows.map(() => []);
  rows.forEach(({ content = [] }, top) => {
    let left = 0;
    for (const { attrs, content: blocks } of content) {
      while (grid[top]?.[left] !== undefined) left++;
      const width = Math.min(Number(attrs?.colspan ?? 1), LAST_MERGED_COLUMN - left);
      // A merged cell leaves empty ones, so that the others stay in their columns.
      grid.slice(top, top + Number(attrs?.rowspan ?? 1)).forEach((row) => {
        for (let across = 0; across < width; across++) row[left + across] = "";
      });
      (grid[top] as string[])[left] = writeCell(blocks);
    }
  });
  if (!rows[0]?.content?.every(({ type }) => type === "tableHeader")) grid.unshift([]);
  const length = Math.max(...grid.map((row) => row.length));
  grid.splice(1, 0, Array(length).fill("---"));
  return grid
    .map((row) => `| ${Array.from({ length }, (_, at) => row[at] ?? "").join(" | ")} |`)
    .join("\n");
}

function writeCell(blocks: AdfNode[] = []): string {
  const lines = blocks.map((block) =>
    block.type === "paragraph" ? writeInline(block.content) : writeBlock(block),
  );
  return lines.join("\n").replaceAll("\n", "<br>").replaceAll("|", "\\|");
}

function indent(text: string, width: number): string {
  return text.replace(/\n(?!\n)/g, `\n${" ".repeat(width)}`);
}

function quoted(text: string): string {
  return text
    .split("\n")
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");
}
