import type { ReactNode } from "react";
import { providerSignInAction } from "@/app/_auth/actions";
import { Button } from "@/app/_ui/button";
import { services } from "@/lib/server/current";

/** A button for each configured identity provider, to stand above a password form. */
export function ProviderButtons({ next }: { next: string }): ReactNode {
  const providers = services().config.identityProviders;
  if (providers.length === 0) return null;
  return (
    <>
      <form action={providerSignInAction} className="grid grid-cols-1 gap-2">
        <input type="hidden" name="next" value={next} />
        {providers.map(({ id, name }) => (
          <Button key={id} type="submit" name="provider" value={id} variant="outline">
            <span className="truncate">Continue with {name}</span>
          </Button>
        ))}
      </form>
      <p className="flex items-center gap-3 text-muted-foreground text-xs before:flex-1 before:border-border before:border-t after:flex-1 after:border-border after:border-t">
        or
      </p>
    </>
  );
}
