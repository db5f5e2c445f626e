"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { CopyText } from "@/app/_ui/copy";
import { Dialog } from "@/app/_ui/dialog";
import { Fact, Facts } from "@/app/_ui/facts";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { Notice } from "@/app/_ui/notice";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { useResource } from "@/app/_ui/rest";
import { WaitingPage } from "@/app/_ui/waiting";
import { Dependents } from "@/app/(console)/imports/_review/dependents";
import { ServerPanel } from "@/app/(console)/imports/_server/server-panel";
import { DescriptionForm } from "@/app/(console)/imports/description-form";
import type { Dependent, ImportView } from "@/lib/imports/schemas";
import { ImportEditor } from "./import-editor";

const BACK = { href: "/imports", label: "Imports" };

export function ImportDetail({ id }: { id: string }): ReactNode {
  const router = useRouter();
  const { data: provider, error } = useResource<ImportView>(`/providers/${id}`);
  const dependents = useResource<{ items: Dependent[] }>(`/providers/${id}/dependents`).data?.items;
  if (!provider) return <WaitingPage back={BACK} title="Import" error={error} />;

  const { name, isHidden } = provider;
  const hasTools = provider.toolCount > 0;
  const actions = (
    <div className="flex flex-wrap gap-2">
      {!isHidden && hasTools && (
        <Button asChild variant="outline" size="small">
          <Link href={`/catalogue/${id}`}>Open in catalogue</Link>
        </Button>
      )}
      {!isHidden && provider.kind === "openapi" && <ImportAgain provider={provider} />}
      <ConfirmDelete
        verb="Delete"
        name={name}
        path={`/providers/${id}`}
        consequence={
          isHidden
            ? "Its credentials are deleted with it. The built-in provider stays."
            : "Its credentials are deleted, apps connected to its URL are revoked, and it is taken out of keys and toolsets. Workflows that use it stop working. History stays, and so do the policy rules that restrict it, in case its ID is used again."
        }
        onDone={() => router.push(BACK.href)}
      >
        {dependents && dependents.length > 0 && <Dependents items={dependents} />}
      </ConfirmDelete>
    </div>
  );
  const title = (
    <>
      <ProviderLogo providerId={id} />
      {name}
    </>
  );
  return (
    <>
      <PageHeader back={BACK} title={title} action={actions} />
      <NextStep provider={provider} dependents={dependents} />
      <Facts>
        <Fact label="ID">
          <CopyText text={id} label="ID" />
        </Fact>
        <Fact label="Requests go to">
          <CopyText text={provider.baseUrl} label="base URL" />
        </Fact>
        <Fact label="MCP URL">
          <CopyText text={provider.url} label="MCP URL" />
        </Fact>
      </Facts>
      {!isHidden && provider.kind === "mcp" && <ServerPanel id={id} hasTools={hasTools} />}
      {provider.operations.length > 0 && <ImportEditor provider={provider} />}
    </>
  );
}

function NextStep(props: { provider: ImportView; dependents?: Dependent[] }): ReactNode {
  const { id, isHidden, previewId, credentialTypes } = props.provider;
  if (isHidden) {
    return (
      <Alert>
        Patchbay now has a provider of its own with the ID {id}, so yours is not served. Its secrets
        are never sent to the other one. Import it under another ID, then delete this one.
      </Alert>
    );
  }
  const [type, otherType] = credentialTypes;
  const lacksCredential =
    type &&
    props.provider.kind === "openapi" &&
    props.dependents?.every(({ kind }) => kind !== "credential");
  return (
    <>
      {previewId && (
        <Notice>
          A newer reading waits for you, and nothing changes until it is applied.{" "}
          <Link href={`/imports/previews/${previewId}`} className="link">
            Review the changes
          </Link>
        </Notice>
      )}
      {lacksCredential && (
        <Notice>
          Its tools are imported. Next,{" "}
          <Link
            href={`/credentials/new?${otherType ? `q=${id}` : `type=${type}`}`}
            className="link"
          >
            add a credential
          </Link>{" "}
          for them to sign in with.
        </Notice>
      )}
    </>
  );
}

function ImportAgain({ provider }: { provider: ImportView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="outline" size="small" onClick={() => setOpen(true)}>
        Import again
      </Button>
      {isOpen && (
        <Dialog
          title={`Import ${provider.name} again`}
          description="You see what would change before anything does."
          onClose={() => setOpen(false)}
        >
          <DescriptionForm again={provider} />
        </Dialog>
      )}
    </>
  );
}
