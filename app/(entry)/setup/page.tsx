import type { Metadata } from "next";
import type { ReactNode } from "react";
import { setUpAction } from "@/app/_auth/actions";
import { ActionForm } from "@/app/_ui/action-form";
import { EntryCard } from "@/app/_ui/entry-card";
import { TextField } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import { NewPasswordField } from "@/app/_ui/new-password-field";
import { services } from "@/lib/server/current";

export const metadata: Metadata = { title: "Set up" };

interface Props {
  searchParams: Promise<{ token?: string }>;
}

export default async function SetupPage({ searchParams }: Props): Promise<ReactNode> {
  const token = String((await searchParams).token ?? "");
  if (!(await services().organizations.acceptsSetupToken(token))) {
    return (
      <EntryCard
        title="This link does not work"
        description="A setup link works once. If nobody has used it, copy all of it from the terminal again."
      >
        <Link href="/sign-in" className="link">
          Go to sign in
        </Link>
      </EntryCard>
    );
  }

  return (
    <EntryCard
      title="Welcome to Patchbay"
      description="Create your organization and its first account."
    >
      <ActionForm action={setUpAction} submitLabel="Create account">
        <input type="hidden" name="token" value={token} />
        <TextField
          label="Organization"
          name="name"
          autoComplete="organization"
          maxLength={100}
          required
          autoFocus
        />
        <TextField label="Email" name="email" type="email" autoComplete="username" required />
        <NewPasswordField label="Password" name="password" />
      </ActionForm>
    </EntryCard>
  );
}
