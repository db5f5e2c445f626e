"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useChange } from "@/app/_ui/rest";
import type { MemberSummary } from "@/lib/access/members";
import { RoleChoice } from "./role-choice";

export function ChangeRoleButton({ member }: { member: MemberSummary }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const change = useChange("PATCH", `/members/${member.id}`);
  const isSelf = useCaller().userId === member.id;
  const router = useRouter();

  function finish(): void {
    setOpen(false);
    change.reset();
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
        <FormDialog
          title={isSelf ? "Change your own role" : `Change the role of ${member.email}`}
          description="It applies at once, to API keys too. Invitations that the new role could not make are revoked."
          submitLabel="Save role"
          change={change}
          onSubmit={(fields) => change.mutate(fields, { onSuccess: finish })}
          onClose={() => setOpen(false)}
        >
          <RoleChoice initial={member.role} />
        </FormDialog>
      )}
    </>
  );
}
