import {
  identifier,
  invalidArguments,
  Page,
  path,
  pickByName,
  readAllPages,
  type VendorApi,
} from "@/lib/nodes";

interface Named {
  id: string;
  name: string;
}

export interface Base extends Named {
  permissionLevel?: string;
}

export interface Field extends Named {
  type: string;
  options?: {
    choices?: Named[];
    linkedTableId?: string;
    /** What a formula, a rollup or a lookup gives. */
    result?: { type: string } | null;
  };
}

export interface Table extends Named {
  description?: string;
  fields: Field[];
  views: Named[];
}

export const baseId = identifier({
  title: "Base",
  description: "A baseId, a base's name or a link into it.",
});

export const tableFields = {
  baseId,
  tableId: identifier({ title: "Table", description: "A tableId, a table's name or its link." }),
};

/** An id of this kind that was typed, or that is a part of a pasted link. */
function idIn(typed: string, prefix: "app" | "tbl" | "rec"): string | undefined {
  const link = URL.parse(typed);
  const parts = link?.host === "airtable.com" ? link.pathname.split("/") : [typed];
  return parts.find((part) => part.startsWith(prefix) && /^[A-Za-z0-9]{17}$/.test(part));
}

export function recordIdIn(typed: string): string {
  const id = idIn(typed, "rec");
  if (id) return id;
  throw invalidArguments(
    '"recordId" must be an id that starts with rec, or a record\'s link. Find it with airtable_list_records.',
  );
}

export function pick<Item extends Named>(items: Item[], typed: string, kind: string): Item {
  return pickByName(items, typed, { kind, idOf: ({ id }) => id, namesOf: ({ name }) => [name] });
}

export function allBases(api: VendorApi): Promise<Base[]> {
  return readAllPages(async (offset) => {
    const reply = await api.get<{ bases: Base[]; offset?: string }>("meta/bases", { offset });
    return new Page(reply.bases, reply.offset);
  });
}

export async function readBase(
  api: VendorApi,
  typed: string,
): Promise<{ id: string; tables: Table[] }> {
  const id = idIn(typed, "app") ?? pick(await allBases(api), typed, "base").id;
  const { tables } = await api.get<{ tables: Table[] }>(path`meta/bases/${id}/tables`);
  return { id, tables };
}

/** `target` is the path of the table's records. */
export async function findTable(
  api: VendorApi,
  given: { baseId: string; tableId: string },
): Promise<Table & { target: string }> {
  const base = await readBase(api, given.baseId);
  const table = pick(base.tables, idIn(given.tableId, "tbl") ?? given.tableId, "table");
  return { ...table, target: path`${base.id}/${table.id}` };
}
