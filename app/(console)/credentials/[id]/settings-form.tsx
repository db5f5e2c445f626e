"use client";

import { type ReactNode, useState } from "react";
import { useCaller } from "@/app/_ui/caller";
import { TextField } from "@/app/_ui/field";
import { useChange } from "@/app/_ui/rest";
import { VisibilityChoice } from "@/app/(console)/credentials/visibility";
import type { CredentialSummary } from "@/lib/credentials/summary";
import { SaveButton } from "./save-button";

/** Only what the person has touched is sent, so that it undoes nobody else's edit. */
type Edit = Partial<Pick<CredentialSummary, "name" | "visibility">>;

export function SettingsForm({ credential }: { credential: CredentialSummary }): ReactNode {
  const { userId } = useCaller();
  const change = useChange<CredentialSummary>("PATCH", `/credentials/${credential.id}`);
  const [edit, setEdit] = useState<Edit>({});
  const { name, visibility } = { ...credential, ...change.data, ...edit };

  function amend(more: Edit): void {
    change.reset();
    setEdit({ ...edit, ...more });
  }

  return (
    <form
      className="grid max-w-md gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(edit, { onSuccess: () => setEdit({}) });
      }}
    >
      <TextField
        label="Name"
        hint="Agents choose between accounts by this name."
        value={name}
        maxLength={100}
        autoComplete="off"
        required
        onChange={(event) => amend({ name: event.target.value })}
      />
      {credential.addedById === userId && (
        <VisibilityChoice value={visibility} onChange={(chosen) => amend({ visibility: chosen })} />
      )}
      {visibility === "private" && credential.visibility === "shared" && (
        <p className="text-warning">Other people's keys will lose this credential at once.</p>
      )}
      <SaveButton change={change} done="Saved.">
        Save settings
      </SaveButton>
    </form>
  );
}
