import type { Metadata } from "next";
import type { ReactNode } from "react";
import { signedInUserId } from "@/app/_auth/session";
import { ActionForm } from "@/app/_ui/action-form";
import { Button } from "@/app/_ui/button";
import { EntryCard } from "@/app/_ui/entry-card";
import { TextField } from "@/app/_ui/field";
import { Link } from "@/app/_ui/link";
import { NewPasswordField } from "@/app/_ui/new-password-field";
import { services } from "@/lib/server/current";
import { acceptAction, changeAccountAction, joinAction } from "./actions";

export const metadata: Metadata = { title: "Invitation" };

interface Props {
  params: Promise<{ token: string }>;
}

export default async function InvitePage({ params }: Props): Promise<ReactNode> {
  const { token } = await params;
  const invitation = await services().invitations.find(token);
  if (!invitation) {
    return (
      <EntryCard
        title="This link does not work"
        description="An invitation works once, until it expires or is revoked. Check that all of the link was copied, or ask for a new one."
      >
        <Link href="/" className="link">
          Go to Patchbay
        </Link>
      </EntryCard>
    );
  }

  const { organizationName, invitedBy, email, role } = invitation;
  return (
    <EntryCard
      title={`Join ${organizationName}`}
      description={`${invitedBy} invited ${email} to join as ${role === "viewer" ? "a" : "an"} ${role}.`}
    >
      <NextStep token={token} email={email} />
    </EntryCard>
  );
}

async function NextStep({ token, email }: { token: string; email: string }): Promise<ReactNode> {
  const { accounts, config } = services();
  const userId = await signedInUserId();
  const signedInAs = userId && (await accounts.describe(userId)).email;
  if (signedInAs === email) {
    return <ActionForm action={acceptAction.bind(null, token)} submitLabel="Accept invitation" />;
  }
  if (signedInAs) {
    return (
      <form action={changeAccountAction.bind(null, token)} className="grid gap-4">
        <p className="wrap-anywhere">You are signed in as {signedInAs}, who cannot accept it.</p>
        <Button type="submit">Sign out and continue</Button>
      </form>
    );
  }

  const signInPath = `/sign-in?next=${encodeURIComponent(`/invite/${token}`)}`;
  if (await accounts.exists(email)) {
    return (
      <Button asChild>
        <Link href={signInPath}>Sign in to accept</Link>
      </Button>
    );
  }
  return (
    <>
      <ActionForm action={joinAction.bind(null, token)} submitLabel="Create account and join">
        <TextField label="Email" value={email} autoComplete="username" readOnly />
        <NewPasswordField label="Password" name="password" autoFocus />
      </ActionForm>
      {config.identityProviders.length > 0 && (
        <Link href={signInPath} className="link justify-self-center">
          Sign in with an identity provider instead
        </Link>
      )}
    </>
  );
}
