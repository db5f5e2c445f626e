import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { currentMember, requireMember } from "@/app/_auth/member";
import { Button } from "@/app/_ui/button";
import { IfPermitted } from "@/app/_ui/caller";
import { ConnectClient } from "@/app/_ui/connect-client";
import { PageHeader, Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import { can } from "@/lib/access/permissions";
import { describeEvidence } from "@/lib/catalog/evidence";
import { summarizeTool } from "@/lib/catalog/tool-summary";
import { services } from "@/lib/server/current";
import { FilteredTools } from "./filtered-tools";

interface Props {
  params: Promise<{ providerId: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const member = await currentMember();
  const catalog = member && (await services().catalogs.of(member.caller));
  return { title: catalog?.provider((await params).providerId)?.name };
}

export default async function ProviderPage({ params }: Props): Promise<ReactNode> {
  const { providerId: id } = await params;
  const { caller } = await requireMember(`/catalogue/${id}`);
  const { catalogs, config } = services();
  const catalog = await catalogs.of(caller);
  const provider = catalog.provider(id) ?? notFound();
  const [credentialType, otherType] = provider.credentials;
  const choice = otherType ? `q=${id}` : `type=${credentialType?.id}`;
  const evidence = describeEvidence(provider);
  const url = `${config.url}/${id}/mcp`;

  return (
    <>
      <PageHeader
        back={{ href: "/catalogue", label: "Catalogue" }}
        title={
          <>
            <ProviderLogo providerId={id} />
            {provider.name}
          </>
        }
        description={provider.description}
        action={
          <div className="flex gap-2">
            {provider.importedFrom && (
              <IfPermitted to="import providers">
                <Button asChild variant="outline">
                  <Link href={`/imports/${id}`}>Manage import</Link>
                </Button>
              </IfPermitted>
            )}
            {credentialType && (
              <IfPermitted to="manage their own credentials">
                <Button asChild variant="outline">
                  <Link href={`/credentials/new?${choice}`}>Add credential</Link>
                </Button>
              </IfPermitted>
            )}
          </div>
        }
      />
      <p className="text-muted-foreground">
        <Link href="/connect" className="link">
          One connection
        </Link>{" "}
        covers every provider. The URL below serves {provider.name} alone.
      </p>
      <ConnectClient
        server={{ id, url }}
        mayConnect={can(caller, "connect their own apps")}
        keyAdvice={
          provider.optIn
            ? `Unless it has full access, it must name ${provider.name} among its providers.`
            : undefined
        }
      />
      <Section title="Tools">
        {evidence && <p className="text-muted-foreground">{evidence}</p>}
        <FilteredTools tools={catalog.nodesOf(id).map(summarizeTool)} />
      </Section>
    </>
  );
}
