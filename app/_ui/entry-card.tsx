import type { ReactNode } from "react";
import { Brand } from "./brand";

interface Props {
  title: string;
  description: ReactNode;
  children?: ReactNode;
}

/** The frame of each page outside the console. */
export function EntryCard({ title, description, children }: Props): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-sidebar px-4 pt-[14vh] pb-10">
      <Brand />
      <div className="grid w-full max-w-sm gap-5 rounded-xl border bg-background p-6 shadow-xs">
        <header className="grid gap-1">
          <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</h1>
          <p className="wrap-anywhere text-muted-foreground">{description}</p>
        </header>
        {children}
      </div>
    </main>
  );
}
