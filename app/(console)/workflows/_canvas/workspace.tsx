import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Link } from "@/app/_ui/link";

interface Props {
  back: { href: string; label: string };
  title: string;
  /** Follows the title. */
  status: ReactNode;
  actions: ReactNode;
  /** Alerts, which go above the canvas. */
  notices: ReactNode;
  /** The canvas, and its side panel. */
  children: ReactNode;
}

/** The frame of a page that a canvas fills. */
export function Workspace({ back, title, status, actions, notices, children }: Props): ReactNode {
  return (
    <div data-fills-page className="flex min-h-0 flex-col">
      <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-3 py-2.5">
        <div className="flex min-w-0 grow basis-64 items-center gap-2">
          <Button asChild variant="ghost" size="icon">
            <Link href={back.href} aria-label={back.label} title={back.label}>
              <ChevronLeft />
            </Link>
          </Button>
          <h1 className="truncate font-semibold text-base tracking-tight">{title}</h1>
          {status}
        </div>
        <div className="flex flex-wrap items-center gap-1.5 max-md:grow max-md:justify-end">
          {actions}
        </div>
      </header>
      <div className="grid grid-cols-1 gap-2 border-b p-3 empty:hidden">{notices}</div>
      <div className="flex min-h-0 grow max-lg:flex-col">{children}</div>
    </div>
  );
}
