"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Alert } from "./alert";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";

interface Props {
  title: string;
  description: ReactNode;
  submitLabel: string;
  isDestructive?: boolean;
  /** The write that `onSubmit` starts. Its error is shown, and forgotten on cancelling. */
  change: Pick<UseMutationResult, "error" | "isPending" | "isSuccess" | "reset">;
  onSubmit(fields: Record<string, FormDataEntryValue>): void;
  onClose(): void;
  children?: ReactNode;
}

/** A dialog that makes one write. */
export function FormDialog(props: Props): ReactNode {
  const { title, description, submitLabel, isDestructive, change, onSubmit, children } = props;

  function cancel(): void {
    change.reset();
    props.onClose();
  }

  return (
    <Dialog title={title} description={description} onClose={cancel}>
      <form
        className="grid gap-5"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(Object.fromEntries(new FormData(event.currentTarget)));
        }}
      >
        {children}
        <Alert>{change.error?.message}</Alert>
        <DialogActions onCancel={cancel}>
          <Button
            type="submit"
            variant={isDestructive ? "destructive" : "primary"}
            disabled={change.isPending || change.isSuccess}
          >
            {submitLabel}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
