import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { Link } from "@/app/_ui/link";
import { useChange, useResource } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import { Placeholder } from "@/app/_ui/waiting";
import type { CredentialSummary } from "@/lib/credentials/summary";
import type { ServerView } from "@/lib/imports/mcp/schemas";
import type { Listing } from "@/lib/infra/database/paging";
import { ConnectionFields, SIGN_INS, settingsOf } from "./connection-fields";
import { nextPage } from "./next-page";

/** How an MCP server is reached, and the way to ask it for its tools. */
export function ServerPanel({ id, hasTools }: { id: string; hasTools: boolean }): ReactNode {
  const router = useRouter();
  const { data: server, error } = useResource<ServerView>(`/upstream-servers/${id}`);
  const { data: all, error: listError } =
    useResource<Listing<CredentialSummary>>("/credentials?limit=200");
  const check = useChange<ServerView>("POST", `/upstream-servers/${id}/check`);
  const [chosenId, setChosenId] = useState<string>();
  if (!server || !all) return <Placeholder error={error ?? listError} />;

  const credentials = all.items.filter(({ type }) => type === server.credentialType);
  const chosen = credentials.find((one) => one.id === (chosenId ?? server.credentialId));
  const credential = chosen ?? credentials[0];
  const lacksCredential = server.credentialType !== null && !credential && all.nextCursor === null;

  function ask(): void {
    check.mutate(
      { credential: credential?.reference },
      { onSuccess: (checked) => checked.previewId && router.push(nextPage(checked)) },
    );
  }

  return (
    <div className="grid grid-cols-1 gap-3 rounded-lg border p-4">
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div>
          <p className="font-medium">
            {hasTools
              ? "Changes to its tools wait for your review"
              : "Agents see none of its tools yet"}
          </p>
          <p className="text-muted-foreground" role="status">
            Sign-in: {server.header ? `${server.header} header` : SIGN_INS[server.signIn].label}.{" "}
            {server.checkedAt ? (
              <>
                Checked <Time iso={server.checkedAt} />.
              </>
            ) : (
              lacksCredential && "Listing them takes a credential."
            )}
            {check.data?.previewId === null && " Nothing has changed."}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          <EditConnection server={server} />
          {credentials.length > 1 && (
            <Select
              aria-label="Credential to check with"
              className="w-40"
              value={credential?.id}
              onChange={(event) => setChosenId(event.target.value)}
            >
              {credentials.map((one) => (
                <option key={one.id} value={one.id}>
                  {one.name}
                </option>
              ))}
            </Select>
          )}
          {lacksCredential ? (
            <Button asChild>
              <Link href={nextPage({ ...server, previewId: null })}>Add a credential</Link>
            </Button>
          ) : (
            <Button
              variant={hasTools ? "outline" : "primary"}
              disabled={check.isPending}
              onClick={ask}
            >
              {hasTools ? "Check for changes" : "List its tools"}
            </Button>
          )}
        </div>
      </div>
      <Alert>{check.error?.message ?? server.problem}</Alert>
    </div>
  );
}

function EditConnection({ server }: { server: ServerView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const change = useChange("PUT", `/upstream-servers/${server.id}`);

  function close(): void {
    change.reset();
    setOpen(false);
  }

  return (
    <>
      <Button variant="outline" onClick={() => setOpen(true)}>
        Edit connection
      </Button>
      {isOpen && (
        <FormDialog
          title={`Connection to ${server.name}`}
          description="Its tools stay. For another address, secrets must be entered again. With OAuth and no client ID, Patchbay registers anew and accounts must be reconnected."
          submitLabel="Save connection"
          change={change}
          onSubmit={(fields) => change.mutate(settingsOf(fields), { onSuccess: close })}
          onClose={close}
        >
          <ConnectionFields server={server} />
        </FormDialog>
      )}
    </>
  );
}
