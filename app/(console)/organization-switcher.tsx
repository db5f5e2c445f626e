"use client";

import { Check, ChevronsUpDown, Plus } from "lucide-react";
import Image from "next/image";
import { DropdownMenu as Menu } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { rememberOrganization } from "@/app/_auth/organization-cookie";
import { IfPermitted, useCaller } from "@/app/_ui/caller";
import { TextField } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useChange, useResource } from "@/app/_ui/rest";
import type { Organization } from "@/lib/access/organization-settings";
import type { Standing } from "@/lib/access/organizations";

const ITEM =
  "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-accent";

export function OrganizationSwitcher({ name }: { name: string }): ReactNode {
  const [isCreating, setCreating] = useState(false);
  useOwnOrganization();

  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger
          title="Switch organization"
          className="flex h-9 min-w-0 shrink-0 cursor-pointer items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-accent max-md:flex-1"
        >
          <Image src="/icon.svg" alt="" width={22} height={22} unoptimized />
          <span className="truncate">{name}</span>
          <ChevronsUpDown className="size-3.5 shrink-0 text-muted-foreground md:ml-auto" />
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Content
            align="start"
            sideOffset={4}
            className="z-20 max-h-(--radix-dropdown-menu-content-available-height) w-72 overflow-y-auto rounded-lg border bg-popover p-1 shadow-lg outline-none"
          >
            <Choices />
            <IfPermitted to="create an organization">
              <Menu.Separator className="my-1 border-t" />
              <Menu.Item className={ITEM} onSelect={() => setCreating(true)}>
                <Plus className="size-4" />
                New organization
              </Menu.Item>
            </IfPermitted>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      {isCreating && <NewOrganizationDialog onClose={() => setCreating(false)} />}
    </>
  );
}

/** Tabs share the cookie, so each takes it back when it is used and stays in its organization. */
function useOwnOrganization(): void {
  const { organizationId } = useCaller();
  useEffect(() => {
    const mounted = new AbortController();
    for (const event of ["focus", "pointerdown"]) {
      addEventListener(event, () => rememberOrganization(organizationId), {
        signal: mounted.signal,
      });
    }
    return () => mounted.abort();
  }, [organizationId]);
}

/** A full load, so that nothing read in one organization is shown in the next. */
function switchTo(organizationId: string): void {
  rememberOrganization(organizationId);
  location.assign("/");
}

function Choices(): ReactNode {
  const { data, error } = useResource<Standing>("/me");
  if (!data) {
    return (
      <Menu.Label className="px-2 py-1.5 text-muted-foreground">
        {error?.message ?? "Loading…"}
      </Menu.Label>
    );
  }
  return (
    <Menu.RadioGroup value={data.organization.id} onValueChange={switchTo}>
      {data.organizations.map(({ id, name, role }) => (
        <Menu.RadioItem key={id} value={id} className={ITEM}>
          <span className="size-4 shrink-0">
            <Menu.ItemIndicator>
              <Check className="size-4" />
            </Menu.ItemIndicator>
          </span>
          <span className="grow truncate">{name}</span>
          <span className="text-muted-foreground text-xs capitalize">{role}</span>
        </Menu.RadioItem>
      ))}
    </Menu.RadioGroup>
  );
}

function NewOrganizationDialog({ onClose }: { onClose(): void }): ReactNode {
  const creation = useChange<Organization>("POST", "/organizations");
  return (
    <FormDialog
      title="New organization"
      description="It has its own members, credentials, keys and history. You will be its owner."
      submitLabel="Create organization"
      change={creation}
      onSubmit={(fields) => creation.mutate(fields, { onSuccess: ({ id }) => switchTo(id) })}
      onClose={onClose}
    >
      <TextField label="Name" name="name" maxLength={100} autoComplete="off" required />
    </FormDialog>
  );
}
