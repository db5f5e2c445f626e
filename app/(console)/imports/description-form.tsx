"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Choice, ChoiceGroup, TextAreaField, TextField } from "@/app/_ui/field";
import { useChange } from "@/app/_ui/rest";
import type { ImportSummary, PreviewView } from "@/lib/imports/schemas";

const WAYS = ["File", "Paste", "URL"] as const;

/** Reads a description, and goes on to its preview. `again` is the provider that it is for. */
export function DescriptionForm({ again }: { again?: ImportSummary }): ReactNode {
  const router = useRouter();
  const [way, setWay] = useState<(typeof WAYS)[number]>(again?.sourceUrl ? "URL" : "File");
  const [problem, setProblem] = useState<string>();
  const path = again ? `/providers/${again.id}/previews` : "/import-previews";
  const change = useChange<PreviewView>("POST", path);
  const isBusy = change.isPending || change.isSuccess;

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const { id, url, baseUrl, text, file } = Object.fromEntries(new FormData(event.currentTarget));
    const openapi = file instanceof File ? await readText(file) : text;
    setProblem(
      openapi === null ? "That file could not be read. Save it as UTF-8 text." : undefined,
    );
    if (openapi === null) return;
    change.mutate(
      { id, url, openapi, baseUrl: String(baseUrl).trim() || undefined },
      { onSuccess: (preview) => router.push(`/imports/previews/${preview.id}`) },
    );
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-5">
      {!again && (
        <TextField
          label="ID"
          name="id"
          hint="A short word that begins each tool's name, such as “billing” in billing_list_invoices. It cannot be changed."
          required
          autoCapitalize="none"
          autoComplete="off"
          spellCheck={false}
        />
      )}
      <ChoiceGroup label="Description">
        <div className="flex gap-5">
          {WAYS.map((name) => (
            <Choice
              key={name}
              type="radio"
              name="way"
              label={name}
              checked={way === name}
              onChange={() => setWay(name)}
            />
          ))}
        </div>
      </ChoiceGroup>
      {way === "File" && (
        <input
          type="file"
          name="file"
          aria-label="Description file"
          required
          className="-mt-2 cursor-pointer rounded-lg border border-input border-dashed p-4 text-muted-foreground file:mr-3 file:rounded-md file:border file:border-input file:px-3 file:py-1.5 file:font-medium file:text-foreground"
        />
      )}
      {way === "Paste" && (
        <TextAreaField
          label="JSON or YAML"
          name="text"
          required
          spellCheck={false}
          style={{ height: "14rem", fontFamily: "var(--font-mono)" }}
        />
      )}
      {way === "URL" && (
        <TextField
          label="URL of the description"
          name="url"
          type="url"
          hint="Patchbay fetches it without signing in."
          placeholder="https://api.example.com/openapi.json"
          defaultValue={again?.sourceUrl ?? undefined}
          required
        />
      )}
      <TextField
        label="Base URL (optional)"
        name="baseUrl"
        type="url"
        hint={
          again
            ? `Requests go to ${again.baseUrl} now. For another address, secrets must be entered again.`
            : "Where requests go, if the description names no server, or not the right one."
        }
      />
      <Alert>{problem ?? change.error?.message}</Alert>
      <Button type="submit" className="justify-self-start" disabled={isBusy}>
        {isBusy ? "Reading…" : "Preview"}
      </Button>
    </form>
  );
}

/** `File.text` would quietly destroy the accents of text in another encoding. */
async function readText(file: File): Promise<string | null> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return null;
  }
}
