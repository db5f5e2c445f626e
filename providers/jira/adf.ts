import { Type } from "@/lib/nodes";

/** Atlassian Document Format, in which Jira keeps rich text. */
export interface AdfNode {
  type: string;
  version?: 1;
  text?: string;
  attrs?: Record<string, string | number | undefined>;
  marks?: Mark[];
  content?: AdfNode[];
}

export interface Mark {
  type: string;
  attrs?: Record<string, string>;
}

/** The kinds of panel, each with the word of a Markdown alert: `> [!NOTE]`. */
export const ALERTS: Record<string, string> = {
  info: "NOTE",
  note: "IMPORTANT",
  success: "TIP",
  warning: "WARNING",
  error: "CAUTION",
};

/** The HTML tag of each style, for where Markdown has no marker or would not see one. */
export const TAGS: Record<string, Mark> = {
  b: { type: "strong" },
  i: { type: "em" },
  s: { type: "strike" },
  u: { type: "underline" },
  sub: { type: "subsup", attrs: { type: "sub" } },
  sup: { type: "subsup", attrs: { type: "sup" } },
};

export const MAX_LENGTH = 32_767;

export function markdownField(title: string) {
  return Type.String({
    title,
    description:
      "Markdown, with tables and task lists. Mention a person as [@Name](mention:accountId), with the accountId from jira_find_user.",
    maxLength: MAX_LENGTH,
  });
}
