import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";

interface Props {
  /** The name of its one field. */
  name: string;
  change: UseMutationResult;
  onSave(value: string): void;
  children: ReactNode;
}

/** One field, its Save button, and how saving went. */
export function SettingForm({ name, change, onSave, children }: Props): ReactNode {
  return (
    <form
      className="grid gap-2"
      onChange={change.reset}
      onSubmit={(event) => {
        event.preventDefault();
        onSave(String(new FormData(event.currentTarget).get(name)));
      }}
    >
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-2">
        {children}
        <Button
          type="submit"
          variant="outline"
          aria-label={`Save ${name}`}
          disabled={change.isPending}
        >
          Save
        </Button>
      </div>
      <Alert>{change.error?.message}</Alert>
      <p role="status" className="text-success text-xs empty:sr-only">
        {change.isSuccess && "Saved."}
      </p>
    </form>
  );
}
