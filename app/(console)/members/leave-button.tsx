"use client";

import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { useDeparture } from "@/app/_ui/rest";

export function LeaveButton(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const departure = useDeparture();

  function close(): void {
    setAsking(false);
    departure.reset();
  }

  return (
    <>
      <Button variant="outline" size="small" onClick={() => setAsking(true)}>
        Leave
      </Button>
      {isAsking && (
        <Dialog
          title="Leave this organization?"
          description="Your API keys, private credentials and pending invitations here are deleted, so agents that use those keys stop working. To come back you need a new invitation."
          onClose={close}
        >
          <Alert>{departure.error?.message}</Alert>
          <DialogActions onCancel={close}>
            <Button
              variant="destructive"
              disabled={departure.isPending || departure.isSuccess}
              onClick={() => departure.mutate("/me/membership")}
            >
              Leave
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
