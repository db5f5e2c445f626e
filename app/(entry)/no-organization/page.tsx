import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { signOutAction } from "@/app/_auth/actions";
import { currentMember } from "@/app/_auth/member";
import { signedInUserId } from "@/app/_auth/session";
import { Button } from "@/app/_ui/button";
import { EntryCard } from "@/app/_ui/entry-card";

export const metadata: Metadata = { title: "No organization" };

export default async function NoOrganizationPage(): Promise<ReactNode> {
  if (!(await signedInUserId()) || (await currentMember())) redirect("/");
  return (
    <EntryCard
      title="You are not in an organization"
      description="To join one, ask its admin for an invitation link and open it in this browser."
    >
      <p className="text-muted-foreground text-xs">
        Whoever runs this Patchbay can also start a new one for you, with{" "}
        <code className="whitespace-nowrap">patchbay org create</code>.
      </p>
      <form action={signOutAction} className="grid">
        <Button type="submit" variant="outline">
          Sign out
        </Button>
      </form>
    </EntryCard>
  );
}
