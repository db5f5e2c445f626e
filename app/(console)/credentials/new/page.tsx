import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { ProviderCards } from "@/app/_ui/provider-card";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import type { CredentialType } from "@/lib/nodes/credential-type";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import { services } from "@/lib/server/current";
import { CredentialForm } from "./credential-form";

export const metadata: Metadata = { title: "Add a credential" };

interface Props {
  searchParams: Promise<{ type?: string }>;
}

export default async function NewCredentialPage({ searchParams }: Props): Promise<ReactNode> {
  const { type: typeId = "" } = await searchParams;
  await requireMember(`/credentials/new?type=${encodeURIComponent(typeId)}`);
  const provider = services().catalog.providerOfCredential(typeId);
  const type = provider?.credentials.find(({ id }) => id === typeId);
  if (!provider || !type) return <TypePicker />;

  return (
    <>
      <PageHeader
        back={{ href: "/credentials/new", label: "All providers" }}
        title={
          <>
            <ProviderLogo providerId={provider.id} />
            Connect {type.title}
          </>
        }
      />
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,28rem)_minmax(0,1fr)] lg:gap-10">
        <div className="grid gap-1 rounded-lg border bg-sidebar p-4 lg:order-last">
          <h2 className="font-medium">Where to get it</h2>
          <p className="wrap-anywhere text-muted-foreground leading-6">{withLinks(type.help)}</p>
        </div>
        <CredentialForm
          key={type.id}
          type={type.id}
          defaultName={type.title}
          data={formSchema(type)}
        />
      </div>
    </>
  );
}

function TypePicker(): ReactNode {
  const cards = services().catalog.providers.flatMap((provider) =>
    provider.credentials.map(({ id, title }) => ({
      href: `/credentials/new?type=${id}`,
      provider,
      title,
    })),
  );
  return (
    <>
      <PageHeader
        back={{ href: "/credentials", label: "Credentials" }}
        title="Add a credential"
        description="Choose the service to connect."
      />
      <ProviderCards cards={cards} />
    </>
  );
}

/** Of an OAuth credential's fields, a person pastes only the token. */
function formSchema({ data }: CredentialType): JsonSchema {
  const accessToken = data.properties?.accessToken;
  // A copy, because React passes only plain objects to the browser.
  return structuredClone(accessToken ? { ...data, properties: { accessToken } } : data);
}

function withLinks(text: string): ReactNode {
  return text.split(/(https:\/\/\S*[\w/])/).map((part) =>
    part.startsWith("https://") ? (
      <a key={part} href={part} target="_blank" rel="noreferrer" className="link">
        {part.replace("https://", "")}
      </a>
    ) : (
      part
    ),
  );
}
