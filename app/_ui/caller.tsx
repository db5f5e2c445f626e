"use client";

import { createContext, type ReactNode, use } from "react";
import type { Caller } from "@/lib/access/caller";
import { can, type Permission } from "@/lib/access/permissions";

const CallerContext = createContext<Caller | undefined>(undefined);

export function CallerProvider({
  caller,
  children,
}: {
  caller: Caller;
  children: ReactNode;
}): ReactNode {
  return <CallerContext value={caller}>{children}</CallerContext>;
}

/** The signed-in person, in the organization that the page shows. */
export function useCaller(): Caller {
  const caller = use(CallerContext);
  if (!caller) throw new Error("useCaller was called outside the console");
  return caller;
}

/** Hides what the API would refuse anyway. */
export function IfPermitted({ to, children }: { to: Permission; children: ReactNode }): ReactNode {
  return can(useCaller(), to) && children;
}
