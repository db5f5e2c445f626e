"use client";

import { useRouter } from "next/navigation";
import type { FormEvent, ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { TextField } from "@/app/_ui/field";
import { useChange } from "@/app/_ui/rest";
import { ConnectionFields, settingsOf } from "@/app/(console)/imports/_server/connection-fields";
import { nextPage } from "@/app/(console)/imports/_server/next-page";
import type { ServerView } from "@/lib/imports/mcp/schemas";

export function ServerForm(): ReactNode {
  const router = useRouter();
  const change = useChange<ServerView>("POST", "/upstream-servers");
  const isBusy = change.isPending || change.isSuccess;

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const settings = settingsOf(Object.fromEntries(new FormData(event.currentTarget)));
    change.mutate(settings, { onSuccess: (server) => router.push(nextPage(server)) });
  }

  return (
    <form onSubmit={submit} className="grid max-w-xl grid-cols-1 gap-5">
      <TextField
        label="ID"
        name="id"
        hint="A short word that begins each tool's name, such as “wiki” in wiki_search. It cannot be changed."
        required
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
      />
      <ConnectionFields />
      <Alert>{change.error?.message}</Alert>
      <Button type="submit" className="justify-self-start" disabled={isBusy}>
        {isBusy ? "Asking the server…" : "Continue"}
      </Button>
    </form>
  );
}
