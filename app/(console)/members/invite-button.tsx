"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/copy";
import { Dialog } from "@/app/_ui/dialog";
import { TextField } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useChange } from "@/app/_ui/rest";
import { exactTime } from "@/app/_ui/time";
import type { CreatedInvitation } from "@/lib/access/invitations";
import { RoleChoice } from "./role-choice";

export function InviteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus />
        Invite
      </Button>
      {isOpen && <InviteDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function InviteDialog({ onClose }: { onClose(): void }): ReactNode {
  const creation = useChange<CreatedInvitation>("POST", "/invitations");
  if (creation.data) {
    const { id, email, link, expiresAt } = creation.data;
    return (
      <Dialog
        key={id}
        title={`Send this link to ${email}`}
        description={`It is shown only now, and works once, until ${exactTime(expiresAt)}. Send it privately, as you would a password.`}
        onClose={onClose}
      >
        <CodeBlock text={link} label="invitation link" />
        <Button className="justify-self-end" onClick={onClose}>
          Done
        </Button>
      </Dialog>
    );
  }

  return (
    <FormDialog
      title="Invite a person"
      description="Patchbay sends no email: you get a link to pass on. It replaces any earlier link for that address."
      submitLabel="Create link"
      change={creation}
      onSubmit={creation.mutate}
      onClose={onClose}
    >
      <TextField
        label="Email"
        name="email"
        type="email"
        placeholder="colleague@example.com"
        autoComplete="off"
        required
      />
      <RoleChoice initial="editor" />
    </FormDialog>
  );
}
