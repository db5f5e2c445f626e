import type { ReactNode } from "react";
import { ActionForm } from "@/app/_ui/action-form";
import { TextField } from "@/app/_ui/field";
import type { Account } from "@/lib/access/accounts";
import { changePasswordAction } from "./actions";

export function PasswordForm({ account }: { account: Account }): ReactNode {
  const { email, hasPassword } = account;
  return (
    <ActionForm
      action={changePasswordAction}
      submitLabel={hasPassword ? "Change password" : "Set password"}
    >
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      {hasPassword && (
        <TextField
          label="Current password"
          name="current"
          type="password"
          autoComplete="current-password"
          required
        />
      )}
      <TextField
        label="New password"
        hint="At least 8 characters."
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={8}
        required
      />
      <TextField
        label="New password again"
        name="repeated"
        type="password"
        autoComplete="new-password"
        required
      />
    </ActionForm>
  );
}
