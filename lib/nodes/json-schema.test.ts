import Type from "typebox";
import { expect, test } from "vitest";
import { dictionary, textOrJson } from "./fields";
import { publishInput } from "./json-schema";

const row = Type.Object({ id: Type.String(), size: Type.Integer({ default: 1 }) });
const published = { required: ["id"], additionalProperties: false };

test("at every depth, a field with a default is optional and unknown fields are refused", () => {
  expect(publishInput(row)).toMatchObject(published);
  expect(publishInput(Type.Array(row)).items).toMatchObject(published);
  expect(publishInput(dictionary(row)).additionalProperties).toMatchObject(published);
});

test("text that may be given as JSON is published as plain text", () => {
  expect(publishInput(textOrJson({ title: "Body" }))).toEqual({ type: "string", title: "Body" });
});
