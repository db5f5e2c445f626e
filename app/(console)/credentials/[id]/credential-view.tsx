"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { CopyText } from "@/app/_ui/copy";
import { Fact, Facts } from "@/app/_ui/facts";
import { PageHeader, Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { useModel } from "@/app/_ui/model";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { useResource } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import { WaitingPage } from "@/app/_ui/waiting";
import type { CredentialKind } from "@/app/(console)/credentials/credential-kind";
import { CredentialStatusBadge } from "@/app/(console)/credentials/credential-status";
import { VisibilityLabel } from "@/app/(console)/credentials/visibility";
import type { CredentialDetail } from "@/lib/credentials/summary";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { Reconnect } from "./reconnect";
import { SecretForm } from "./secret-form";
import { SettingsForm } from "./settings-form";
import { TestButton } from "./test-button";

const BACK = { href: "/credentials", label: "Credentials" };

interface Props {
  id: string;
  kind?: CredentialKind;
  form?: JsonSchema;
  help?: ReactNode;
}

export function CredentialView({ id, kind, form, help }: Props): ReactNode {
  const router = useRouter();
  const { data: credential, error } = useResource<CredentialDetail>(`/credentials/${id}`, {
    startsForm: true,
  });
  const isModels = useModel()?.credential === credential?.reference;
  if (!credential) return <WaitingPage back={BACK} title="Credential" error={error} />;

  const { name, canManage, missingScopes } = credential;
  return (
    <>
      <PageHeader
        back={BACK}
        title={
          <>
            <ProviderLogo providerId={kind?.providerId ?? ""} />
            {name}
            <CredentialStatusBadge status={credential.status} />
          </>
        }
        action={
          <div className="flex gap-2">
            {canManage && kind?.hasTest && <TestButton credential={credential} />}
            <Button asChild variant="outline" size="small">
              <Link href={`/history?credential=${id}`}>View calls</Link>
            </Button>
            {canManage && (
              <ConfirmDelete
                verb="Delete"
                name={name}
                path={`/credentials/${id}`}
                consequence={`${isModels ? "The organization’s model uses it, and will stop working. " : ""}Calls that name it will fail. If exactly one other account of its type remains, calls that name none will use that one. The secret is not revoked at the vendor.`}
                onDone={() => router.replace(BACK.href)}
              />
            )}
          </div>
        }
      />
      <Alert>{credential.statusMessage}</Alert>
      {missingScopes.length > 0 && (
        <p className="wrap-anywhere rounded-md border border-warning/30 bg-warning/5 px-3 py-2 text-warning">
          {kind?.title} did not grant {missingScopes.join(", ")}. Tools that need more access will
          fail until the account is reconnected with everything allowed.
        </p>
      )}
      <Facts>
        <Fact label="Type">{kind?.title ?? credential.type}</Fact>
        <Fact label="Visibility">
          <VisibilityLabel visibility={credential.visibility} />
        </Fact>
        <Fact label="Reference">
          <CopyText text={credential.reference} label="reference" />
        </Fact>
        <Fact label="Added">
          <Time iso={credential.createdAt} />
        </Fact>
        <Fact label="Last used">
          <Time iso={credential.lastUsedAt} />
        </Fact>
      </Facts>
      {!canManage && (
        <p className="text-muted-foreground">
          You can use this credential. The person who added it, or an admin, can test and change it.
        </p>
      )}
      {canManage && form && (
        <Section title="Connection">
          {kind?.oauth && <Reconnect credential={credential} vendor={kind.oauth.vendor} />}
          <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,28rem)_minmax(0,1fr)] lg:gap-10">
            {help}
            <SecretForm credential={credential} schema={form} />
          </div>
        </Section>
      )}
      {canManage && (
        <Section title="Settings">
          <SettingsForm credential={credential} />
        </Section>
      )}
    </>
  );
}
