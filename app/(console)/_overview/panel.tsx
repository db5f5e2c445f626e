import type { ReactNode } from "react";

interface Props {
  title: string;
  /** Stands across from the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, aside, children }: Props): ReactNode {
  return (
    <section className="grid grid-cols-1 content-start gap-3 rounded-lg border px-4 py-3">
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        <h3 className="font-medium">{title}</h3>
        <div className="flex gap-3 text-muted-foreground text-xs">{aside}</div>
      </div>
      {children}
    </section>
  );
}
