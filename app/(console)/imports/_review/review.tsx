import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { countOf } from "@/app/_ui/count-of";
import { Choice, TextField } from "@/app/_ui/field";
import { PageHeader, Section } from "@/app/_ui/headings";
import { useLeaveGuard } from "@/app/_ui/leave-guard";
import { Notice } from "@/app/_ui/notice";
import { useChange } from "@/app/_ui/rest";
import type { PreviewView } from "@/lib/imports/schemas";
import { ActionBar } from "./action-bar";
import { ComparisonDialog } from "./comparison-dialog";
import { Dependents } from "./dependents";
import { choicesOf, type Edits, edited, type Operation } from "./edits";
import { OperationTable } from "./operation-table";
import { Skipped } from "./skipped";

/** A first import, an import again, or what an MCP server has changed. */
export function Review({ preview }: { preview: PreviewView }): ReactNode {
  const { id, providerId, kind, isNew, baseUrl, formerBaseUrl, tokenUrls } = preview;
  const router = useRouter();
  const [name, setName] = useState(preview.name);
  const [edits, setEdits] = useState<Edits>(new Map());
  const [acceptHints, setAcceptHints] = useState(kind === "openapi");
  const [opened, setOpened] = useState<Operation>();
  const apply = useChange("POST", `/import-previews/${id}/apply`);
  const discard = useChange("DELETE", `/import-previews/${id}`);
  const isBusy = [apply, discard].some(({ isPending, isSuccess }) => isPending || isSuccess);
  useLeaveGuard(edits.size > 0 && !isBusy);

  // An operation that is not in use follows its source unasked.
  const operations = preview.operations
    .filter(({ change, taken }) => change !== "none" && taken)
    .map((one) => (acceptHints ? one : { ...one, hints: one.hintsUnlessAccepted }));
  const chosen = operations.filter((operation) => edited(operation, edits).taken).length;
  const home = isNew ? "/imports" : `/imports/${providerId}`;

  function save(): void {
    const choices = {
      name,
      acceptHints,
      unlisted: "take",
      operations: choicesOf(operations, edits),
    };
    apply.mutate(choices, { onSuccess: () => router.replace(`/imports/${providerId}`) });
  }

  return (
    <>
      <PageHeader
        back={{ href: home, label: isNew ? "Imports" : preview.name }}
        title={isNew ? `Import ${preview.name}` : `Changes to ${preview.name}`}
        description={
          <span className="wrap-anywhere">
            Requests and secrets go to <code className="text-foreground text-xs">{baseUrl}</code>.{" "}
            {tokenUrls.length > 0 && (
              <>
                OAuth secrets go to{" "}
                <code className="text-foreground text-xs">{tokenUrls.join(" and ")}</code>.{" "}
              </>
            )}
            {!isNew &&
              "Your names and hints are kept. A tool whose change you clear stays as it is."}
          </span>
        }
      />
      <Alert>
        {formerBaseUrl &&
          `The address changes from ${formerBaseUrl}. No secret is carried over: each must be entered again.`}
      </Alert>
      <Notice>{preview.signInsChanged && "The ways of signing in have changed."}</Notice>
      {isNew && (
        <div className="max-w-sm">
          <TextField label="Name" value={name} onChange={(event) => setName(event.target.value)} />
        </div>
      )}
      {preview.touches.length > 0 && (
        <Section title={isNew ? "These already name its tools, and will use them" : "This touches"}>
          <Dependents items={preview.touches} />
        </Section>
      )}
      <Section title={isNew ? "Operations" : "Changes"}>
        {kind === "mcp" && operations.length > 0 && (
          <p className="text-muted-foreground">
            The server wrote these tools' descriptions, and models will follow them. Choose a tool's
            title to read all that it says.
          </p>
        )}
        {kind === "mcp" && operations.length > 0 && (
          <Choice
            type="checkbox"
            label="Accept the server's hints"
            hint="They say which tools only read. Without them a tool's effect is unknown, which counts as destructive, unless you set it yourself."
            checked={acceptHints}
            onChange={(event) => setAcceptHints(event.target.checked)}
          />
        )}
        {operations.length > 0 ? (
          <OperationTable
            kind={kind}
            providerId={providerId}
            operations={operations}
            edits={edits}
            onChange={setEdits}
            onOpen={setOpened}
            showsChanges={!isNew}
          />
        ) : (
          <p className="text-muted-foreground">No tool is new, changed or removed.</p>
        )}
      </Section>
      <Skipped items={preview.skipped} />
      <ActionBar
        summary={`${chosen} of ${countOf(operations.length, isNew ? "operation" : "change")} selected`}
        error={(apply.error ?? discard.error)?.message}
      >
        <Button
          variant="outline"
          disabled={isBusy}
          onClick={() => discard.mutate(undefined, { onSuccess: () => router.replace(home) })}
        >
          Discard
        </Button>
        <Button disabled={isBusy} onClick={save}>
          {isNew ? `Import ${countOf(chosen, "tool")}` : "Apply"}
        </Button>
      </ActionBar>
      {opened && (
        <ComparisonDialog previewId={id} operation={opened} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
