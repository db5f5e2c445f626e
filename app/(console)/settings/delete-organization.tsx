"use client";

import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { TextField } from "@/app/_ui/field";
import { useDeparture } from "@/app/_ui/rest";

export function DeleteOrganization({ name }: { name: string }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const departure = useDeparture();

  function close(): void {
    setAsking(false);
    departure.reset();
  }

  return (
    <>
      <Button variant="outline" className="text-destructive" onClick={() => setAsking(true)}>
        Delete organization
      </Button>
      {isAsking && (
        <Dialog
          title={`Delete “${name}”?`}
          description="Its API keys stop working at once. Its credentials, history, audit log and invitations are deleted for good. Members keep their accounts and their other organizations."
          onClose={close}
        >
          <form
            className="grid gap-5"
            onSubmit={(event) => {
              event.preventDefault();
              const typed = String(new FormData(event.currentTarget).get("name"));
              departure.mutate(`/organization?name=${encodeURIComponent(typed)}`);
            }}
          >
            <TextField label="Type its name to confirm" name="name" autoComplete="off" required />
            <Alert>{departure.error?.message}</Alert>
            <DialogActions onCancel={close}>
              <Button
                type="submit"
                variant="destructive"
                disabled={departure.isPending || departure.isSuccess}
              >
                Delete for good
              </Button>
            </DialogActions>
          </form>
        </Dialog>
      )}
    </>
  );
}
