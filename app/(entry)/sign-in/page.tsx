import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { signInAction } from "@/app/_auth/actions";
import { currentMember } from "@/app/_auth/member";
import { ActionForm } from "@/app/_ui/action-form";
import { EntryCard } from "@/app/_ui/entry-card";
import { TextField } from "@/app/_ui/field";
import { services } from "@/lib/server/current";

export const metadata: Metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ next?: string }>;
}

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  if (await currentMember()) redirect("/");
  if (await services().organizations.setupToken()) {
    return (
      <EntryCard
        title="Finish setting up"
        description="Nobody has an account yet. Open the setup link that Patchbay printed in the terminal where it started."
      />
    );
  }

  return (
    <EntryCard title="Sign in" description="Manage your team's credentials, keys and history.">
      <ActionForm action={signInAction} submitLabel="Sign in">
        <input type="hidden" name="next" value={(await searchParams).next ?? ""} />
        <TextField
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          required
          autoFocus
        />
        <TextField
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </ActionForm>
    </EntryCard>
  );
}
