"use client";

import Form from "@rjsf/shadcn";
import { englishStringTranslator, TranslatableString } from "@rjsf/utils";
import validator from "@rjsf/validator-ajv8";
import { type ReactNode, useMemo, useState } from "react";
import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { formSchemaOf, uiSchemaOf, withoutEmptyGroups } from "./schema-form-layout";
import { templates } from "./schema-form-templates";
import { widgets } from "./schema-form-widgets";

interface Props {
  schema: JsonSchema;
  initial?: JsonObject;
  onChange?(data: JsonObject): void;
  onSubmit(data: JsonObject): void;
  /** The form's buttons. */
  children: ReactNode;
}

/** A form made from a JSON Schema alone. */
export function SchemaForm({ schema, initial, onChange, onSubmit, children }: Props): ReactNode {
  const [data, setData] = useState(initial);
  const layout = useMemo(
    () => ({ schema: formSchemaOf(schema), uiSchema: uiSchemaOf(schema) }),
    [schema],
  );
  return (
    <Form
      {...layout}
      formData={data}
      validator={validator}
      widgets={widgets}
      templates={templates}
      translateString={translate}
      showErrorList={false}
      focusOnFirstError
      autoComplete="off"
      className="grid grid-cols-1 gap-4"
      onChange={({ formData }) => {
        setData(formData);
        onChange?.(withoutEmptyGroups(schema, formData));
      }}
      onSubmit={({ formData }) => onSubmit(withoutEmptyGroups(schema, formData))}
    >
      {children}
    </Form>
  );
}

/** RJSF would fill a dictionary's new entry with the words "New Value". */
function translate(text: TranslatableString, values?: string[]): string {
  return text === TranslatableString.NewStringDefault ? "" : englishStringTranslator(text, values);
}
