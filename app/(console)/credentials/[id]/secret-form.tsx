"use client";

import { type ReactNode, useMemo, useState } from "react";
import { useChange } from "@/app/_ui/rest";
import { SchemaForm } from "@/app/_ui/schema-form";
import type { CredentialDetail } from "@/lib/credentials/summary";
import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { SaveButton } from "./save-button";

interface Props {
  credential: CredentialDetail;
  schema: JsonSchema;
}

export function SecretForm({ credential, schema }: Props): ReactNode {
  const { id, fields, secretsSet } = credential;
  const change = useChange<CredentialDetail>("PATCH", `/credentials/${id}`);
  // Each save starts a new form, so that no secret stays on the page.
  const [saves, setSaves] = useState(0);
  const form = useMemo(() => markStored(schema, secretsSet ?? []), [schema, secretsSet]);
  const names = Object.keys(schema.properties ?? {});
  const shown = Object.entries(change.data?.fields ?? fields ?? {});

  function save(values: JsonObject): void {
    // The form leaves out a field that was emptied, and to the API that would mean "keep it".
    const data = Object.fromEntries(names.map((name) => [name, values[name] ?? null]));
    change.mutate({ data }, { onSuccess: () => setSaves(saves + 1) });
  }

  return (
    <SchemaForm
      key={saves}
      schema={form}
      initial={Object.fromEntries(shown.filter(([name]) => names.includes(name)))}
      onSubmit={save}
    >
      <SaveButton change={change} done="Saved. The next call uses it.">
        {names.length === 1 ? "Replace secret" : "Save connection"}
      </SaveButton>
    </SchemaForm>
  );
}

/** Beside other fields, a stored secret may be left empty. Alone, it is all there is to save. */
function markStored(schema: JsonSchema, secretsSet: string[]): JsonSchema {
  const fields = Object.entries(schema.properties ?? {});
  if (fields.length === 1) return schema;
  const description = "One is stored. Enter it again if you change any other field.";
  return {
    ...schema,
    properties: Object.fromEntries(
      fields.map(([name, field]) => [
        name,
        secretsSet.includes(name) ? { ...field, description } : field,
      ]),
    ),
    required: schema.required?.filter((name) => !secretsSet.includes(name)),
  };
}
