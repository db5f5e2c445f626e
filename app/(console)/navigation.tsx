"use client";

import { Activity, Blocks, KeyRound, LockKeyhole, Rocket } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const PAGES = [
  { href: "/", label: "Get started", icon: Rocket },
  { href: "/catalogue", label: "Catalogue", icon: Blocks },
  { href: "/credentials", label: "Credentials", icon: LockKeyhole },
  { href: "/keys", label: "API keys", icon: KeyRound },
  { href: "/history", label: "History", icon: Activity },
];

export function Navigation(): ReactNode {
  const section = `/${usePathname().split("/")[1]}`;
  return (
    <nav className="flex gap-0.5 max-md:order-last max-md:w-full max-md:flex-wrap md:flex-col">
      {PAGES.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === section ? "page" : undefined}
          className="flex h-8 items-center gap-2.5 rounded-md px-1.5 font-medium text-muted-foreground hover:text-foreground aria-[current]:bg-accent aria-[current]:text-foreground max-md:text-xs md:px-2"
        >
          <Icon className="size-4 max-md:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
