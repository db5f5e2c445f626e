import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";

interface Props {
  change: UseMutationResult<unknown>;
  /** Shown once the change is made. */
  done: string;
  children: ReactNode;
}

export function SaveButton({ change, done, children }: Props): ReactNode {
  return (
    <>
      <Alert>{change.error?.message}</Alert>
      <div className="flex items-center gap-3">
        <Button type="submit" variant="outline" disabled={change.isPending}>
          {children}
        </Button>
        <p role="status" className="text-success">
          {change.isSuccess && done}
        </p>
      </div>
    </>
  );
}
