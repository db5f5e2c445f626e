import type { ReactNode } from "react";

/** The labelled values at the top of a detail page. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-x-8 gap-y-3 rounded-lg border p-4 lg:grid-cols-3">
      {children}
    </dl>
  );
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-muted-foreground text-xs">{label}</dt>
      <dd className="wrap-anywhere flex min-h-7 items-center">{children}</dd>
    </div>
  );
}
