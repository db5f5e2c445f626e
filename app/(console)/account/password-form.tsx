import type { ReactNode } from "react";
import { ActionForm } from "@/app/_ui/action-form";
import { TextField } from "@/app/_ui/field";
import { NewPasswordField } from "@/app/_ui/new-password-field";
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
      <NewPasswordField label="New password" name="password" />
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
