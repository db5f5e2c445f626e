"use client";

import { LogOut, Menu, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { signOutAction } from "@/app/_auth/actions";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { cn } from "@/app/_ui/cn";
import { mayLeave } from "@/app/_ui/leave-guard";
import { Navigation } from "./navigation";
import { OrganizationSwitcher } from "./organization-switcher";

interface Props {
  organizationName: string;
  /** Goes above the navigation, and stays in view on a phone. */
  children?: ReactNode;
}

/** On a phone it is one bar, whose menu button unfolds the rest. */
export function Sidebar({ organizationName, children }: Props): ReactNode {
  const { name, role } = useCaller();
  const [isUnfolded, setUnfolded] = useState(false);
  const menuId = useId();

  return (
    <aside className="flex flex-wrap items-center gap-2 border-b bg-sidebar px-3 py-2 md:sticky md:top-0 md:h-dvh md:flex-col md:flex-nowrap md:items-stretch md:overflow-y-auto md:border-r md:border-b-0 md:py-3">
      <OrganizationSwitcher name={organizationName} />
      {children}
      <Button
        variant="ghost"
        size="icon"
        aria-label="Menu"
        aria-expanded={isUnfolded}
        aria-controls={menuId}
        className="size-9 md:hidden"
        onClick={() => setUnfolded(!isUnfolded)}
      >
        {isUnfolded ? <X /> : <Menu />}
      </Button>
      <div
        id={menuId}
        className={cn("flex w-full flex-col gap-3 md:grow", !isUnfolded && "max-md:hidden")}
      >
        <Navigation onNavigate={() => setUnfolded(false)} />
        <form
          action={signOutAction}
          onSubmit={(event) => mayLeave() || event.preventDefault()}
          className="mt-auto flex items-center justify-between gap-2 border-t pt-3 pl-2"
        >
          <div className="min-w-0 text-xs">
            <p className="truncate font-medium" title={name}>
              {name}
            </p>
            <p className="text-muted-foreground capitalize">{role}</p>
          </div>
          <Button type="submit" variant="ghost" size="icon" aria-label="Sign out" title="Sign out">
            <LogOut />
          </Button>
        </form>
      </div>
    </aside>
  );
}
