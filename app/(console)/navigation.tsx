"use client";

import {
  Activity,
  AppWindow,
  Blocks,
  CircleUser,
  FolderOpen,
  Import,
  KeyRound,
  LayoutDashboard,
  LockKeyhole,
  type LucideIcon,
  Package,
  Plug,
  ScrollText,
  Settings,
  ShieldCheck,
  Users,
  Workflow,
} from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useCaller } from "@/app/_ui/caller";
import { Link } from "@/app/_ui/link";
import { can, type Permission } from "@/lib/access/permissions";
import { PendingCount } from "./approvals/pending-count";

interface Page {
  href: string;
  label: string;
  icon: LucideIcon;
  needs: Permission;
}

const WORK: Page[] = [
  { href: "/", label: "Overview", icon: LayoutDashboard, needs: "see history" },
  { href: "/approvals", label: "Approvals", icon: ShieldCheck, needs: "decide approvals" },
  { href: "/catalogue", label: "Catalogue", icon: Blocks, needs: "see the catalogue" },
  { href: "/workflows", label: "Workflows", icon: Workflow, needs: "see workflows" },
  { href: "/connect", label: "MCP setup", icon: Plug, needs: "see the catalogue" },
  { href: "/toolsets", label: "Toolsets", icon: Package, needs: "see toolsets" },
  { href: "/credentials", label: "Credentials", icon: LockKeyhole, needs: "see credentials" },
  { href: "/apps", label: "Connected apps", icon: AppWindow, needs: "connect their own apps" },
  { href: "/keys", label: "API keys", icon: KeyRound, needs: "manage their own keys" },
  { href: "/files", label: "Files", icon: FolderOpen, needs: "use files" },
  { href: "/history", label: "History", icon: Activity, needs: "see history" },
];

const ADMINISTRATION: Page[] = [
  { href: "/imports", label: "Imports", icon: Import, needs: "import providers" },
  { href: "/members", label: "Members", icon: Users, needs: "see members" },
  { href: "/audit", label: "Audit log", icon: ScrollText, needs: "see the audit log" },
  { href: "/settings", label: "Settings", icon: Settings, needs: "manage settings" },
  { href: "/account", label: "Account", icon: CircleUser, needs: "manage their own account" },
];

/** Every page that this person may open. */
export function usePages(): Page[] {
  const caller = useCaller();
  return [...WORK, ...ADMINISTRATION].filter(({ needs }) => can(caller, needs));
}

export function Navigation({ onNavigate }: { onNavigate(): void }): ReactNode {
  const caller = useCaller();
  const section = `/${usePathname().split("/")[1]}`;

  const list = (pages: Page[]): ReactNode => (
    <div className="grid content-start gap-0.5">
      {pages
        .filter(({ needs }) => can(caller, needs))
        .map(({ href, label, icon: Icon }) => (
          <Link
            key={href}
            href={href}
            onClick={onNavigate}
            aria-current={href === section ? "page" : undefined}
            className="flex h-10 items-center gap-2.5 rounded-md px-2 font-medium text-muted-foreground hover:text-foreground aria-[current]:bg-accent aria-[current]:text-foreground md:h-8"
          >
            <Icon className="size-4" />
            {label}
            {href === "/approvals" && <PendingCount />}
          </Link>
        ))}
    </div>
  );
  return (
    <nav className="grid grid-cols-2 gap-2 md:grid-cols-1 md:gap-5">
      {list(WORK)}
      {list(ADMINISTRATION)}
    </nav>
  );
}
