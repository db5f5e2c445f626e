import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="grid justify-items-center gap-1 rounded-lg border border-dashed px-6 py-14 text-center">
      <Icon className="mb-2 size-6 text-muted-foreground" />
      <h2 className="font-medium">{title}</h2>
      <p className="max-w-sm text-muted-foreground">{children}</p>
    </div>
  );
}
