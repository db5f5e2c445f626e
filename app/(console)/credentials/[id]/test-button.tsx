"use client";

import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { useChange } from "@/app/_ui/rest";
import type { CredentialSummary } from "@/lib/credentials/summary";

export function TestButton({ credential }: { credential: CredentialSummary }): ReactNode {
  const test = useChange<{ account: string }>("POST", `/credentials/${credential.id}/test`);
  return (
    <>
      <Button
        variant="outline"
        size="small"
        aria-label={`Test ${credential.name}`}
        onClick={() => test.mutate(undefined)}
      >
        Test
      </Button>
      {!test.isIdle && (
        <Dialog
          title={`Test “${credential.name}”`}
          description="Patchbay makes one read-only request with it."
          onClose={test.reset}
        >
          <Alert>{test.error?.message}</Alert>
          {test.isPending && <p className="animate-pulse">Waiting for an answer…</p>}
          {test.data && (
            <p role="status" className="flex gap-2">
              <CircleCheck className="mt-0.5 size-4 shrink-0 text-success" />
              It works, as {test.data.account}.
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}
