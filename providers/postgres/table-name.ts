import { PatchbayError } from "@/lib/nodes";

const PART = '\\s*"(?:[^"]|"")+"\\s*|[^".]+';
const TABLE_NAME = new RegExp(`^(?:(${PART})\\.)?(${PART})$`);

/** The schema (empty if none is given) and the name as SQL reads them, then both as typed. */
export function readTableName(text: string): string[] {
  const [, schema = "", name] = TABLE_NAME.exec(text) ?? [];
  if (!name) {
    throw new PatchbayError(
      "invalid_arguments",
      '"table" must be a name or schema.name. Put a part that holds a dot in double quotes.',
    );
  }
  const parts = [schema.trim(), name.trim()];
  return [...parts.map(foldCase), ...parts].map(unquote);
}

/** PostgreSQL lowers only the ASCII letters of a name that has no quotes. */
function foldCase(part: string): string {
  return part.startsWith('"') ? part : part.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

function unquote(part: string): string {
  return part.startsWith('"') ? part.slice(1, -1).replaceAll('""', '"') : part;
}
