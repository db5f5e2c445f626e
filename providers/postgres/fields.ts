import { dictionary, Type } from "@/lib/nodes";

export const statementFields = {
  sql: Type.String({
    title: "SQL",
    description: "One statement. Write $1, $2… for values, and pass those as parameters.",
  }),
  parameters: Type.Optional(
    Type.Array(Type.String(), {
      title: "Parameters",
      description: "The values of $1, $2…, as text. Cast where the type is unclear: $1::int.",
      maxItems: 65_535,
    }),
  ),
};

export const row = dictionary(Type.Unknown(), { description: "A row, by column name." });

export const tableFields = {
  schema: Type.String(),
  name: Type.String(),
  sqlName: Type.String({ description: "The name to write in SQL, quoted where it must be." }),
  kind: Type.String({ description: "table, view, materialized view or foreign table." }),
  comment: Type.Optional(Type.String()),
};

const column = Type.Object({
  name: Type.String(),
  type: Type.String(),
  nullable: Type.Boolean(),
  default: Type.Optional(Type.String({ description: "An SQL expression." })),
  values: Type.Optional(Type.Array(Type.String(), { description: "An enum's labels." })),
  comment: Type.Optional(Type.String()),
});

const key = Type.Object({
  name: Type.String(),
  kind: Type.String({ description: "primary, unique or foreign." }),
  columns: Type.Array(Type.String()),
  definition: Type.String({ description: "In SQL, with what a foreign key refers to." }),
});

export const tableDescription = Type.Object({
  ...tableFields,
  columns: Type.Array(column),
  keys: Type.Array(key),
});
