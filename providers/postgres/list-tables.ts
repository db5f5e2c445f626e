import { identifier, Page, pageFields, type Static, Type } from "@/lib/nodes";
import { LIST_TABLES } from "./catalog-sql";
import { tableFields } from "./fields";
import { postgres } from "./provider";

const table = Type.Object(tableFields);

export const listTables = postgres.node({
  id: "list_tables",
  title: "List tables",
  description: "List the tables and views that the credential's role may use.",
  hints: { readOnly: true },
  input: Type.Object({
    schema: Type.Optional(
      identifier({ title: "Schema", description: "Leave it out for all but the system's own." }),
    ),
    ...pageFields({ default: 200, maximum: 1000 }),
  }),
  output: table,
  async run({ input: { schema = "", ...page }, api }) {
    const { items, nextCursor } = await api.read({
      sql: LIST_TABLES,
      parameters: [schema],
      ...page,
    });
    const tables = items.map(({ item }) => item as Static<typeof table>);
    return new Page(tables, nextCursor);
  },
});
