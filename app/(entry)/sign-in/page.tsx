import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { signInAction } from "@/app/_auth/actions";
import { refusalMessage } from "@/app/_auth/refusals";
import { interruptedPath, localPath } from "@/app/_auth/return-path";
import { signedInUserId } from "@/app/_auth/session";
import { ActionForm } from "@/app/_ui/action-form";
import { Alert } from "@/app/_ui/alert";
import { EntryCard } from "@/app/_ui/entry-card";
import { TextField } from "@/app/_ui/field";
import { services } from "@/lib/server/current";
import { ProviderButtons } from "./provider-buttons";

export const metadata: Metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ next?: string; error?: string }>;
}

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { next: asked, error } = await searchParams;
  const next = error ? await interruptedPath() : localPath(asked);
  if (await signedInUserId()) {
    // A signed-in person meets a refusal only while linking a provider.
    redirect(error ? `/account?${new URLSearchParams({ error })}` : next);
  }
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
      <Alert>{refusalMessage(error)}</Alert>
      <ProviderButtons next={next} />
      <ActionForm action={signInAction} submitLabel="Sign in">
        <input type="hidden" name="next" value={next} />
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
