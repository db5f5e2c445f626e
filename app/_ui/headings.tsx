import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

interface Props {
  title: ReactNode;
  description?: ReactNode;
  back?: { href: string; label: string };
  action?: ReactNode;
}

export function PageHeader({ title, description, back, action }: Props): ReactNode {
  return (
    <header className="grid gap-3">
      {back && (
        <Link
          href={back.href}
          className="-ml-1 flex w-fit items-center gap-0.5 text-muted-foreground hover:text-foreground"
        >
          <ChevronLeft className="size-4" />
          {back.label}
        </Link>
      )}
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="grid gap-1">
          <h1 className="wrap-anywhere flex flex-wrap items-center gap-2.5 font-semibold text-xl tracking-tight">
            {title}
          </h1>
          {description && <p className="max-w-2xl text-muted-foreground">{description}</p>}
        </div>
        {action}
      </div>
    </header>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="grid min-w-0 grid-cols-1 content-start gap-2.5">
      <h2 className="font-semibold">{title}</h2>
      {children}
    </section>
  );
}
