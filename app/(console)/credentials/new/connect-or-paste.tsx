"use client";

import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { TextField } from "@/app/_ui/field";
import { Tabs } from "@/app/_ui/tabs";
import { Placeholder } from "@/app/_ui/waiting";
import type { CredentialKind } from "@/app/(console)/credentials/credential-kind";
import { MissingApp } from "@/app/(console)/credentials/missing-app";
import { useConsent, useVendorApp } from "@/app/(console)/credentials/vendor-app";
import { VisibilityChoice } from "@/app/(console)/credentials/visibility";
import type { Visibility } from "@/lib/credentials/summary";

interface Props {
  kind: CredentialKind;
  oauth: NonNullable<CredentialKind["oauth"]>;
  /** The page to show once it is connected, in place of the credential's own. */
  next?: string;
}

export function ConnectOrPaste({
  pasteForm,
  ...props
}: Props & { pasteForm: ReactNode }): ReactNode {
  const { app, isFetched, error } = useVendorApp(props.oauth.vendor);
  if (!isFetched) return <Placeholder />;
  if (!app?.clientId) {
    return (
      <>
        {app ? <MissingApp app={app} /> : error && <Placeholder error={error} />}
        {pasteForm}
      </>
    );
  }
  const tabs = [
    { title: `Sign in at ${app.name}`, content: <ConnectForm {...props} /> },
    { title: "Paste a token", content: pasteForm },
  ];
  return <Tabs label="How to connect" tabs={tabs} />;
}

function ConnectForm({ kind, oauth: { scopes }, next }: Props): ReactNode {
  const consent = useConsent("/credentials/connect");
  const [visibility, setVisibility] = useState<Visibility>("shared");
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,28rem)_minmax(0,1fr)] lg:gap-10">
      <form
        className="grid gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          const name = new FormData(event.currentTarget).get("name");
          consent.begin({ type: kind.id, name, visibility, next });
        }}
      >
        <TextField
          label="Name"
          name="name"
          hint="Agents choose between accounts by this name."
          defaultValue={kind.title}
          maxLength={100}
          autoComplete="off"
          required
        />
        <VisibilityChoice value={visibility} onChange={setVisibility} />
        <Alert>{consent.problem}</Alert>
        <Button type="submit" className="mt-2 justify-self-start" disabled={consent.isPending}>
          Connect {kind.title}
        </Button>
      </form>
      {scopes.length > 0 && (
        <div className="grid gap-2 rounded-lg border bg-sidebar p-4">
          <h2 className="font-medium">What Patchbay asks for</h2>
          <ul className="wrap-anywhere flex flex-wrap gap-1.5 font-mono text-xs">
            {scopes.map((scope) => (
              <li key={scope} className="rounded border bg-background px-1.5 py-0.5">
                {scope}
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
