"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { TextField } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useDeparture } from "@/app/_ui/rest";

export function DeleteOrganization({ name }: { name: string }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const departure = useDeparture();

  return (
    <>
      <Button variant="outline" className="text-destructive" onClick={() => setAsking(true)}>
        Delete organization
      </Button>
      {isAsking && (
        <FormDialog
          title={`Delete “${name}”?`}
          description="Its API keys stop working at once. Its credentials, history, audit log and invitations are deleted for good. Members keep their accounts and their other organizations."
          submitLabel="Delete for good"
          isDestructive
          change={departure}
          onSubmit={({ typed }) =>
            departure.mutate(`/organization?name=${encodeURIComponent(String(typed))}`)
          }
          onClose={() => setAsking(false)}
        >
          <TextField label="Type its name to confirm" name="typed" autoComplete="off" required />
        </FormDialog>
      )}
    </>
  );
}
