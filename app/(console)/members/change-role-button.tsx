"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { useChange } from "@/app/_ui/rest";
import type { MemberSummary } from "@/lib/access/members";
import { RoleChoice } from "./role-choice";

export function ChangeRoleButton({ member }: { member: MemberSummary }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const change = useChange("PATCH", `/members/${member.id}`);
  const isSelf = useCaller().userId === member.id;
  const router = useRouter();

  function close(): void {
    setOpen(false);
    change.reset();
  }

  function finish(): void {
    close();
    // The layout holds the signed-in person's role.
    if (isSelf) router.refresh();
  }

  return (
    <>
      <Button
        variant="outline"
        size="small"
        aria-label={`Change role of ${member.email}`}
        onClick={() => setOpen(true)}
      >
        Change role
      </Button>
      {isOpen && (
        <Dialog
          title={isSelf ? "Change your own role" : `Change the role of ${member.email}`}
          description="It applies at once, to API keys too. Invitations that the new role could not make are revoked."
          onClose={close}
        >
          <form
            className="grid gap-5"
            onSubmit={(event) => {
              event.preventDefault();
              const role = new FormData(event.currentTarget).get("role");
              change.mutate({ role }, { onSuccess: finish });
            }}
          >
            <RoleChoice initial={member.role} />
            <Alert>{change.error?.message}</Alert>
            <DialogActions onCancel={close}>
              <Button type="submit" disabled={change.isPending}>
                Save role
              </Button>
            </DialogActions>
          </form>
        </Dialog>
      )}
    </>
  );
}
