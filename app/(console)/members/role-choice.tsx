"use client";

import type { ReactNode } from "react";
import { useCaller } from "@/app/_ui/caller";
import { Choice, ChoiceGroup } from "@/app/_ui/field";
import { rolesManagedBy } from "@/lib/access/roles";
import type { Role } from "@/lib/infra/database/database";

export const ROLE_LABELS: Record<Role, { label: string; hint: string }> = {
  viewer: {
    label: "Viewer",
    hint: "Sees the catalogue, and history without arguments or outputs.",
  },
  editor: { label: "Editor", hint: "Also runs tools, adds credentials and makes their own keys." },
  admin: {
    label: "Admin",
    hint: "Also manages members, settings, every key and shared credentials.",
  },
  owner: { label: "Owner", hint: "Also manages owners, and can delete the organization." },
};

/** Offers the roles that the signed-in person may give. */
export function RoleChoice({ initial }: { initial: Role }): ReactNode {
  return (
    <ChoiceGroup label="Role">
      {rolesManagedBy(useCaller()).map((role) => (
        <Choice
          key={role}
          {...ROLE_LABELS[role]}
          type="radio"
          name="role"
          value={role}
          defaultChecked={role === initial}
        />
      ))}
    </ChoiceGroup>
  );
}
