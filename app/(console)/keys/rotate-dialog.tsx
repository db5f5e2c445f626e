"use client";

import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { useChange } from "@/app/_ui/rest";
import type { ApiKeySummary, IssuedKey } from "@/lib/access/key-summary";
import { NewKeyResult, type ServerChoice } from "./new-key-result";

interface Props {
  apiKey: ApiKeySummary;
  servers: ServerChoice[];
  onClose(): void;
}

export function RotateDialog({ apiKey, servers, onClose }: Props): ReactNode {
  const rotation = useChange<IssuedKey>("POST", `/api-keys/${apiKey.id}/rotate`);
  if (rotation.data) {
    return <NewKeyResult created={rotation.data} servers={servers} onClose={onClose} />;
  }
  return (
    <Dialog
      title={`Rotate “${apiKey.name}”?`}
      description="You get a new secret with the same settings and history. Every client that has the old one stops working at once, until you give it the new one. Keys that this key made keep working."
      onClose={onClose}
    >
      <Alert>{rotation.error?.message}</Alert>
      <DialogActions onCancel={onClose}>
        <Button disabled={rotation.isPending} onClick={() => rotation.mutate(undefined)}>
          Rotate
        </Button>
      </DialogActions>
    </Dialog>
  );
}
