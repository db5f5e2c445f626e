import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { localPath } from "@/app/_auth/return-path";
import { currentSession } from "@/app/_auth/session";
import { Button } from "@/app/_ui/button";
import { EntryCard } from "@/app/_ui/entry-card";
import { Link } from "@/app/_ui/link";

export const metadata: Metadata = { title: "Signed in" };

interface Props {
  searchParams: Promise<{ next?: string }>;
}

/** Every sign-in through a provider passes here, and stops only if it changed the account. */
export default async function SignedInPage({ searchParams }: Props): Promise<ReactNode> {
  const next = localPath((await searchParams).next);
  if (!(await currentSession())?.wasReclaimed) redirect(next);

  return (
    <EntryCard
      title="Your address is now verified"
      description="This account was made through an invitation link, which someone else could have used. So that only you can get in:"
    >
      <ul className="grid list-disc gap-1 pl-5">
        <li>Its password was removed. You can set a new one on your account page.</li>
        <li>Its other sign-ins were ended.</li>
        <li>Its API keys, its connected apps and the invitations that it sent were revoked.</li>
      </ul>
      <p className="text-muted-foreground">
        If you did not make this account, check that you know its organizations before you add a
        credential.
      </p>
      <Button asChild>
        <Link href={next}>Continue</Link>
      </Button>
    </EntryCard>
  );
}
