import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { SelectField, TextField } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import { useChange, useResource } from "@/app/_ui/rest";
import { Placeholder } from "@/app/_ui/waiting";
import type { ModelView } from "@/lib/workflows/language/organization-model";

const PATH = "/organization/model";

export function ModelForm(): ReactNode {
  const { data, error } = useResource<ModelView>(PATH, { startsForm: true });
  const change = useChange("PUT", PATH);
  if (!data) return <Placeholder error={error} />;
  const { credential, model, choices, unavailable } = data;

  return (
    <div className="grid gap-2">
      <Alert>{model && unavailable}</Alert>
      {choices.length === 0 ? (
        <p className="text-muted-foreground">
          First{" "}
          <Link href="/credentials/new?next=/settings" className="link">
            add a shared credential
          </Link>{" "}
          for OpenAI, Anthropic or Gemini. OpenAI’s also takes a compatible server’s address.
        </p>
      ) : (
        <form
          key={String(model === null)}
          className="grid items-end gap-2 sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_auto]"
          onChange={change.reset}
          onSubmit={(event) => {
            event.preventDefault();
            change.mutate(Object.fromEntries(new FormData(event.currentTarget)));
          }}
        >
          <SelectField label="Account" name="credential" defaultValue={credential ?? undefined}>
            {choices.map(({ reference, name, provider }) => (
              <option key={reference} value={reference}>
                {name === provider ? name : `${name} (${provider})`}
              </option>
            ))}
          </SelectField>
          <TextField
            label="Model id"
            name="model"
            defaultValue={model ?? ""}
            maxLength={200}
            autoComplete="off"
            autoCapitalize="off"
            required
          />
          <Button
            type="submit"
            variant="outline"
            aria-label="Save model"
            disabled={change.isPending}
          >
            Save
          </Button>
        </form>
      )}
      <Alert>{change.error?.message}</Alert>
      {model && (
        <div className="flex items-center justify-between gap-2">
          <p role="status" className="text-success text-xs">
            {change.isSuccess && "Saved."}
          </p>
          <ConfirmDelete
            verb="Stop using"
            name={model}
            path={PATH}
            consequence="Workflows with a step that it fills cannot run until a model is chosen again. The credential stays."
          />
        </div>
      )}
    </div>
  );
}
