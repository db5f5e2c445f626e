import type { RJSFSchema, UiSchema } from "@rjsf/utils";
import { isJsonObject, type JsonObject } from "@/lib/infra/json";
import { FILE_PATTERN } from "@/lib/nodes/file-pattern";
import { isFreeText, type JsonSchema } from "@/lib/nodes/json-schema";

/**
 * The schema without two rules that are left to the server. It checks a pattern after it trims a
 * pasted value, and it asks for an optional object's fields only if the object is given.
 */
export function formSchemaOf(schema: JsonSchema, isRequired = true): RJSFSchema {
  const { pattern: _, properties, items, additionalProperties, required = [], ...rest } = schema;
  const form = rest as RJSFSchema;
  if (items) form.items = formSchemaOf(isFreeText(items) ? { default: "", ...items } : items);
  if (typeof additionalProperties === "object") {
    form.additionalProperties = formSchemaOf(additionalProperties);
  }
  if (!properties) return form;

  form.required = isRequired ? required : [];
  form.properties = Object.fromEntries(
    Object.entries(properties).map(([name, field]) => [
      name,
      formSchemaOf(field, isRequired && required.includes(name)),
    ]),
  );
  return form;
}

export function uiSchemaOf(schema: JsonSchema): UiSchema {
  const { properties = {}, items, additionalProperties: values } = schema;
  // Keeps a password manager from filling in the person's own sign-in.
  if (schema.writeOnly) return { "ui:widget": "password", "ui:autocomplete": "new-password" };
  if (schema.pattern === FILE_PATTERN) return { "ui:widget": "fileSource" };
  if (isFreeText(schema)) return { "ui:widget": "textarea", "ui:rows": 3 };
  // A checkbox cannot tell "no" from "leave it as it is".
  if (schema.type === "boolean" && schema.default === undefined) {
    return { "ui:widget": "yesOrNo" };
  }
  if (items) return { items: entryUiSchemaOf(items) };
  if (typeof values === "object") return { additionalProperties: entryUiSchemaOf(values) };
  const fields = Object.entries(properties);
  return Object.fromEntries(fields.map(([name, field]) => [name, uiSchemaOf(field)]));
}

function entryUiSchemaOf(schema: JsonSchema): UiSchema {
  if (!schema.type) return { "ui:field": "anyValue" };
  return isFreeText(schema) && !schema.writeOnly ? { "ui:widget": "entry" } : uiSchemaOf(schema);
}

/** An optional list or object that was left empty, or emptied again, is not sent. */
export function withoutEmptyGroups(schema: JsonSchema, data: JsonObject = {}): JsonObject {
  const { properties = {}, required = [] } = schema;
  const entries = Object.entries(data).flatMap(([name, given]) => {
    const field = properties[name];
    const value =
      field?.properties && isJsonObject(given) ? withoutEmptyGroups(field, given) : given;
    const isEmpty = typeof value === "object" && Object.keys(value ?? {}).length === 0;
    const mayOmit = !required.includes(name) && field?.default === undefined;
    return value === undefined || (isEmpty && mayOmit) ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

/** A picker stands for `credentials`, since people know accounts by name and not by reference. */
export function withoutCredentials({
  properties = {},
  required = [],
  ...schema
}: JsonSchema): JsonSchema {
  const { credentials: _, ...fields } = properties;
  return { ...schema, properties: fields, required: required.filter((name) => name in fields) };
}
