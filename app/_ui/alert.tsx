import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Says what went wrong. Without a message it renders nothing. */
export function Alert({ children }: { children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <p
      role="alert"
      className="flex gap-2 rounded-md border border-destructive/30 bg-destructive/5 px-3 py-2 text-destructive"
    >
      <CircleAlert className="mt-0.5 size-4 shrink-0" />
      <span className="wrap-anywhere">{children}</span>
    </p>
  );
}
