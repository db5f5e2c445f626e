"use client";

import { ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/copy";
import { TextField } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useChange, useResource } from "@/app/_ui/rest";
import type { VendorAppSummary } from "@/lib/credentials/oauth/vendor-apps";
import type { Listing } from "@/lib/infra/database/paging";

export function useVendorApp(vendor: string): {
  app?: VendorAppSummary;
  isFetched: boolean;
  error: Error | null;
} {
  const { data, isFetched, error } = useResource<Listing<VendorAppSummary>>("/vendor-apps");
  return { app: data?.items.find((app) => app.vendor === vendor), isFetched, error };
}

/** Begins a visit to the vendor's consent page. */
export function useConsent(path: string): {
  begin(body?: unknown): void;
  isPending: boolean;
  problem?: string;
} {
  const { mutate, isPending, error } = useChange<{ url: string }>("POST", path);
  return {
    begin: (body) => mutate(body, { onSuccess: ({ url }) => location.assign(url) }),
    isPending,
    problem: error?.message,
  };
}

export function SetUpAppButton({ app }: { app: VendorAppSummary }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const verb = app.id ? "Edit" : "Set up";
  return (
    <>
      <Button
        variant="outline"
        size="small"
        aria-label={`${verb} ${app.name} app`}
        onClick={() => setOpen(true)}
      >
        {verb}
      </Button>
      {isOpen && <AppDialog app={app} onClose={() => setOpen(false)} />}
    </>
  );
}

function AppDialog({ app, onClose }: { app: VendorAppSummary; onClose(): void }): ReactNode {
  const saving = useChange("POST", "/vendor-apps");
  const { vendor, name, id, scopes } = app;
  return (
    <FormDialog
      title={`Your ${name} app`}
      description={app.help}
      submitLabel="Save app"
      change={saving}
      onSubmit={(fields) => saving.mutate({ vendor, ...fields }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Button asChild variant="outline" className="justify-self-start">
        <a href={app.registerUrl} target="_blank" rel="noreferrer">
          Register it at {name}
          <ExternalLink />
        </a>
      </Button>
      <div className="grid gap-1.5">
        <p className="font-medium">Redirect URI</p>
        <CodeBlock text={app.redirectUri} label="redirect URI" />
      </div>
      {scopes.length > 0 && (
        <div className="grid gap-1.5">
          <p className="font-medium">Scopes</p>
          <CodeBlock text={scopes.join(" ")} label="scopes" />
        </div>
      )}
      <TextField
        label="Client ID"
        name="clientId"
        hint={id ? "If it changes, the accounts on the old app must be reconnected." : undefined}
        defaultValue={(id && app.clientId) ?? ""}
        autoComplete="off"
        required
      />
      <TextField
        label="Client secret"
        name="clientSecret"
        type="password"
        hint="It is encrypted, and never shown again."
        autoComplete="new-password"
        required={app.needsSecret}
      />
    </FormDialog>
  );
}
