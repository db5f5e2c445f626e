"use client";

import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Placeholder } from "@/app/_ui/waiting";
import { MissingApp } from "@/app/(console)/credentials/missing-app";
import { useConsent, useVendorApp } from "@/app/(console)/credentials/vendor-app";
import type { CredentialDetail } from "@/lib/credentials/summary";

interface Props {
  credential: CredentialDetail;
  vendor: string;
}

export function Reconnect({ credential, vendor }: Props): ReactNode {
  const { id, isConnected, status, missingScopes } = credential;
  const { app, error } = useVendorApp(vendor);
  const consent = useConsent(`/credentials/${id}/reconnect`);
  if (!app) return error && <Placeholder error={error} />;
  if (!app.clientId) return <MissingApp app={app} />;

  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-lg border p-4">
      <div>
        <p className="font-medium">
          {isConnected ? `Connected by signing in at ${app.name}` : "Its token was pasted"}
        </p>
        <p className="text-muted-foreground">
          Sign in at {app.name} for new tokens, or paste one below. Its reference stays the same.
        </p>
      </div>
      <Button
        variant={status === "failing" || missingScopes.length > 0 ? "primary" : "outline"}
        disabled={consent.isPending}
        onClick={() => consent.begin()}
      >
        Reconnect
      </Button>
      <Alert>{consent.problem}</Alert>
    </div>
  );
}
