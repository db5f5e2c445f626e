import { TriangleAlert } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentMember } from "@/app/_auth/member";
import { signedInUserId } from "@/app/_auth/session";
import { ActionForm } from "@/app/_ui/action-form";
import { Alert } from "@/app/_ui/alert";
import { EntryCard } from "@/app/_ui/entry-card";
import { Link } from "@/app/_ui/link";
import type { ConsentScreen } from "@/lib/oauth/consent";
import { services } from "@/lib/server/current";
import { approveAction, changeAccountAction, denyAction } from "./actions";
import { ConsentFields } from "./consent-fields";

export const metadata: Metadata = { title: "Connect an app" };

interface Props {
  params: Promise<{ id: string }>;
}

export default async function ConsentPage({ params }: Props): Promise<ReactNode> {
  const { id } = await params;
  const userId = await signedInUserId();
  if (!userId) redirect(`/sign-in?${new URLSearchParams({ next: `/consent/${id}` })}`);
  const { accounts, consent } = services();
  const screen = await consent.describe(id, userId);
  if (!screen) {
    return (
      <EntryCard
        title="This request has ended"
        description="It was already answered, or it expired. If the app is not connected, start again from the app."
      >
        <Link href="/apps" className="link">
          See connected apps
        </Link>
      </EntryCard>
    );
  }

  const { clientName, path } = screen;
  const organizations = screen.organizations.filter(({ servers }) => servers.length > 0);
  const named = path && organizations[0]?.servers[0];
  const wanted = named && path !== "/mcp" ? `your ${named.name} tools` : "your tools";
  return (
    <EntryCard
      isLarge
      title={`Connect ${clientName}`}
      description={`It asks to use ${wanted} through Patchbay. It never sees your accounts' secrets.`}
    >
      <WhoAsks {...screen} />
      <div className="grid gap-2">
        {organizations.length > 0 ? (
          <ActionForm action={approveAction.bind(null, id, userId)} submitLabel="Allow">
            <ConsentFields
              organizations={organizations}
              currentId={(await currentMember())?.caller.organizationId}
            />
          </ActionForm>
        ) : (
          <Alert>
            {screen.organizations.length > 0
              ? `No organization in which you may connect apps has a server at ${path}. Check the URL that you gave the app.`
              : "Connecting an app takes the editor role. Ask an admin for it."}
          </Alert>
        )}
        <ActionForm action={denyAction.bind(null, id)} submitLabel="Deny" variant="outline" />
      </div>
      <form
        action={changeAccountAction.bind(null, id)}
        className="wrap-anywhere text-center text-muted-foreground text-xs"
      >
        Signed in as {(await accounts.describe(userId)).email}.{" "}
        <button type="submit" className="link cursor-pointer">
          Switch account
        </button>
      </form>
    </EntryCard>
  );
}

function WhoAsks({ publisher, destination }: ConsentScreen): ReactNode {
  return (
    <div className="grid gap-2 rounded-lg border bg-sidebar p-3">
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 [&_dd]:wrap-anywhere [&_dt]:text-muted-foreground">
        <dt>Published by</dt>
        <dd>{publisher ?? "Unknown. It chose its own name."}</dd>
        <dt>Returns you to</dt>
        <dd className="font-medium">{destination.host}</dd>
      </dl>
      <p className="flex gap-2 text-muted-foreground text-xs">
        <TriangleAlert className="size-4 shrink-0 text-warning" />
        {destination.isLocal
          ? "That is a program on this computer, and any program can use this name. Allow it only if you have just started this yourself."
          : "That site gets the access. Allow it only if you know it and have just started this yourself."}
      </p>
    </div>
  );
}
