import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { signOutAction } from "@/app/_auth/actions";
import { currentMember } from "@/app/_auth/member";
import { Brand } from "@/app/_ui/brand";
import { Button } from "@/app/_ui/button";
import { CallerProvider } from "@/app/_ui/caller";
import { RestProvider } from "@/app/_ui/rest";
import { Navigation } from "./navigation";

export default async function ConsoleLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const member = await currentMember();
  // The page redirects, since only it knows the address to come back to.
  if (!member) return children;

  return (
    <CallerProvider caller={member.caller}>
      <RestProvider>
        <div className="min-h-dvh md:grid md:grid-cols-[14rem_minmax(0,1fr)]">
          <aside className="flex flex-wrap items-center gap-x-4 gap-y-3 border-b bg-sidebar p-3 md:sticky md:top-0 md:h-dvh md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
            <div className="px-2 md:py-2">
              <Brand />
            </div>
            <Navigation />
            <form
              action={signOutAction}
              className="flex min-w-0 flex-1 items-center justify-end gap-2 pl-2 md:mt-auto md:flex-none md:justify-between"
            >
              <div className="min-w-0 max-md:text-right">
                <p className="truncate font-medium">{member.organizationName}</p>
                <p className="truncate text-muted-foreground text-xs">{member.caller.name}</p>
              </div>
              <Button
                type="submit"
                variant="ghost"
                size="icon"
                aria-label="Sign out"
                title="Sign out"
              >
                <LogOut />
              </Button>
            </form>
          </aside>
          <main className="mx-auto grid w-full max-w-5xl grid-cols-1 content-start gap-6 px-4 py-6 md:px-8 md:py-9">
            {children}
          </main>
        </div>
      </RestProvider>
    </CallerProvider>
  );
}
