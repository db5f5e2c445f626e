import Type, { type TNull, type TSchema, type TUnion } from "typebox";

/** For the REST API's answers, where a field with no value is null and not left out. */
export function nullable<Schema extends TSchema>(schema: Schema): TUnion<[Schema, TNull]> {
  return Type.Union([schema, Type.Null()]);
}
