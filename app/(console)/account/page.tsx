import { CircleCheck } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { refusalMessage } from "@/app/_auth/refusals";
import { currentSession } from "@/app/_auth/session";
import { Alert } from "@/app/_ui/alert";
import { PageHeader, Section } from "@/app/_ui/headings";
import { services } from "@/lib/server/current";
import { IdentityList } from "./identity-list";
import { PasswordForm } from "./password-form";
import { SignOutEverywhere } from "./sign-out-everywhere";

export const metadata: Metadata = { title: "Account" };

const CONFIRMATIONS = new Map([
  ["password", "Your password is saved, and your other sign-ins have ended."],
  ["linked", "The provider is linked. You can now sign in with it."],
]);

interface Props {
  searchParams: Promise<{ done?: string; error?: string }>;
}

export default async function AccountPage({ searchParams }: Props): Promise<ReactNode> {
  const { caller } = await requireMember("/account");
  const account = await services().accounts.describe(caller.userId);
  const { done = "", error } = await searchParams;
  const confirmation = CONFIRMATIONS.get(done);

  return (
    <>
      <PageHeader title="Account" description={`How you sign in as ${account.email}.`} />
      <div className="grid max-w-md grid-cols-1 gap-8">
        <Alert>{refusalMessage(error)}</Alert>
        {confirmation && (
          <p
            role="status"
            className="flex gap-2 rounded-md border border-success/30 bg-success/5 px-3 py-2"
          >
            <CircleCheck className="mt-0.5 size-4 shrink-0 text-success" />
            {confirmation}
          </p>
        )}
        <Section title="Password">
          <p className="text-muted-foreground">
            {account.hasPassword
              ? "Changing it signs you out of every other browser."
              : "You have none. Set one to sign in without a provider."}
          </p>
          {/* A change raises the version, which empties the fields. */}
          <PasswordForm key={(await currentSession())?.version} account={account} />
        </Section>
        <Section title="Linked identities">
          {!account.emailVerified && services().config.identityProviders.length > 0 && (
            <p className="text-muted-foreground">
              Your address is not verified yet. Link a provider here before you sign in with it, or
              that sign-in will remove your password and revoke your API keys.
            </p>
          )}
          <IdentityList identities={account.identities} />
        </Section>
        <Section title="Sign-ins">
          <p className="text-muted-foreground">Lost a device, or left one signed in?</p>
          <SignOutEverywhere />
        </Section>
      </div>
    </>
  );
}
