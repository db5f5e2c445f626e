import type { ComponentProps, ReactNode } from "react";
import { TextField } from "./field";

export function NewPasswordField(props: ComponentProps<typeof TextField>): ReactNode {
  return (
    <TextField
      hint="At least 8 characters."
      type="password"
      autoComplete="new-password"
      minLength={8}
      required
      {...props}
    />
  );
}
