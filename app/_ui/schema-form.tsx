"use client";

import Form from "@rjsf/shadcn";
import type { FieldTemplateProps, RJSFSchema, UiSchema, WidgetProps } from "@rjsf/utils";
import validator from "@rjsf/validator-ajv8";
import { type ReactNode, useMemo, useState } from "react";
import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { Select } from "./field";

interface Props {
  schema: JsonSchema;
  initial?: JsonObject;
  onSubmit(data: JsonObject): void;
  /** The form's buttons. */
  children: ReactNode;
}

const widgets = { SelectWidget };
const templates = { FieldTemplate };

/** A form made from a JSON Schema alone. */
export function SchemaForm({ schema, initial, onSubmit, children }: Props): ReactNode {
  const [data, setData] = useState(initial);
  const layout = useMemo(
    () => ({ schema: withoutPatterns(schema), uiSchema: uiSchemaOf(schema) }),
    [schema],
  );
  return (
    <Form
      {...layout}
      formData={data}
      validator={validator}
      widgets={widgets}
      templates={templates}
      showErrorList={false}
      focusOnFirstError
      autoComplete="off"
      className="grid grid-cols-1 gap-3"
      onChange={({ formData }) => setData(formData)}
      onSubmit={({ formData }) => onSubmit(formData)}
    >
      {children}
    </Form>
  );
}

/** The server checks patterns after it trims a pasted value, and explains a mismatch in words. */
function withoutPatterns(schema: JsonSchema): RJSFSchema {
  return JSON.parse(JSON.stringify(schema), (name, value) =>
    name === "pattern" && typeof value === "string" ? undefined : value,
  );
}

function uiSchemaOf(schema: JsonSchema): UiSchema {
  // Keeps a password manager from filling in the person's own sign-in.
  if (schema.writeOnly) return { "ui:widget": "password", "ui:autocomplete": "new-password" };
  if (schema.type === "string" && !schema.pattern && !schema.format && !schema.enum) {
    return { "ui:widget": "textarea", "ui:rows": 3 };
  }
  const fields = Object.entries(schema.properties ?? {});
  return Object.fromEntries(fields.map(([name, field]) => [name, uiSchemaOf(field)]));
}

function FieldTemplate(props: FieldTemplateProps): ReactNode {
  const { id, label, displayLabel, required, schema, rawDescription, errors, children } = props;
  return (
    <div className="grid grid-cols-1 gap-1 pb-2">
      {displayLabel && (
        <label htmlFor={id} className="font-medium">
          {label}
          {!required && schema.default === undefined && (
            <span className="font-normal text-muted-foreground"> (optional)</span>
          )}
        </label>
      )}
      {children}
      {displayLabel && rawDescription && (
        <p id={`${id}__description`} className="text-muted-foreground text-xs">
          {rawDescription}
        </p>
      )}
      {errors}
    </div>
  );
}

/** The browser's own control: the theme's has no label and no type-ahead. */
function SelectWidget({ id, value, schema, required, onChange }: WidgetProps): ReactNode {
  return (
    <div className="p-0.5">
      <Select
        id={id}
        value={value ?? ""}
        required={required}
        onChange={(event) => onChange(event.target.value || undefined)}
      >
        {schema.default === undefined && <option value="">Choose…</option>}
        {schema.enum?.map(String).map((option) => (
          <option key={option}>{option}</option>
        ))}
      </Select>
    </div>
  );
}
