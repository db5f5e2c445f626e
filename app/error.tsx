"use client";

import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { EntryCard } from "@/app/_ui/entry-card";

export default function ErrorPage(): ReactNode {
  return (
    <EntryCard title="This page could not be shown" description="Patchbay's log has the cause.">
      <Button onClick={() => location.reload()}>Try again</Button>
    </EntryCard>
  );
}
