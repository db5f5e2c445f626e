import { PatchbayError } from "@/lib/nodes";

export interface Statement {
  sql: string;
  parameters?: string[];
}

/** Finds the statement's first word, in upper case, and the index at which it starts. */
export function findKeyword(sql: string): { keyword: string; start: number } {
  if (sql.includes("\0")) {
    throw new PatchbayError("invalid_arguments", '"sql" holds a NUL character.');
  }
  const start = skipPreamble(sql);
  if (start === sql.length) {
    throw new PatchbayError("invalid_arguments", '"sql" holds no statement.');
  }
  const [word] = /^[a-z]+|^./isu.exec(sql.slice(start, start + 30)) ?? [""];
  return { keyword: word.toUpperCase(), start };
}

/** Passes over spaces, a byte order mark, empty statements and comments, which may nest. */
function skipPreamble(sql: string): number {
  const blank = /[\s;]+|--[^\r\n]*/y;
  let index = 0;
  let depth = 0;
  while (index < sql.length) {
    blank.lastIndex = index;
    if (sql.startsWith("/*", index)) {
      depth++;
      index += 2;
    } else if (depth > 0 && sql.startsWith("*/", index)) {
      depth--;
      index += 2;
    } else if (depth > 0) {
      index++;
    } else if (blank.test(sql)) {
      index = blank.lastIndex;
    } else {
      break;
    }
  }
  return index;
}
