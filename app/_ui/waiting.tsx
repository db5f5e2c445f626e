"use client";

import type { ComponentProps, ReactNode } from "react";
import { Alert } from "./alert";
import { Button } from "./button";
import { PageHeader } from "./headings";
import { PassingError, useRetry } from "./rest";

interface Props {
  error?: { message: string } | null;
}

/** Stands for what is on its way, or says why it could not be read. */
export function Placeholder({ error }: Props): ReactNode {
  const retry = useRetry();
  if (error) {
    return (
      <div className="grid grid-cols-1 gap-3">
        <Alert>{error.message}</Alert>
        {error instanceof PassingError && (
          <Button variant="outline" className="justify-self-start" onClick={retry}>
            Try again
          </Button>
        )}
      </div>
    );
  }
  return (
    <div role="status" aria-label="Loading" className="h-40 animate-pulse rounded-lg bg-muted" />
  );
}

/** A page whose subject has not come. */
export function WaitingPage({
  error,
  ...header
}: Props & ComponentProps<typeof PageHeader>): ReactNode {
  return (
    <>
      <PageHeader {...header} />
      <Placeholder error={error} />
    </>
  );
}
