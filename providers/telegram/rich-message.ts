type RichText =
  string | RichText[] | { text?: RichText; alternative_text?: string; expression?: string };

/** A paragraph, a list, one of its items, a table or any other part of a rich message. */
export interface RichBlock {
  text?: RichText;
  expression?: string;
  label?: string;
  has_checkbox?: boolean;
  is_checked?: boolean;
  summary?: RichText;
  caption?: RichText;
  credit?: RichText;
  blocks?: RichBlock[];
  items?: RichBlock[];
  cells?: RichText[][];
}

/** Its words without their styles, a line for each block. */
export function textOfBlock(block: RichBlock): string {
  const { label, summary, blocks = [], items = [], cells = [], caption, credit } = block;
  const lines = [
    plain(summary ?? block),
    ...[...blocks, ...items].map(textOfBlock),
    ...cells.map((row) => row.map(plain).join(" | ")),
    plain(caption),
    plain(credit),
  ];
  const box = block.has_checkbox && (block.is_checked ? "☑" : "☐");
  return [label, box, lines.filter(Boolean).join("\n")].filter(Boolean).join(" ");
}

function plain(rich: RichText = ""): string {
  if (typeof rich === "string") return rich;
  if (Array.isArray(rich)) return rich.map(plain).join("");
  return plain(rich.text ?? rich.alternative_text ?? rich.expression);
}
