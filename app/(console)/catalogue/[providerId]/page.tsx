import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { ClientSnippets } from "@/app/_ui/client-snippets";
import { CodeBlock } from "@/app/_ui/copy";
import { PageHeader, Section } from "@/app/_ui/headings";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import type { Hints } from "@/lib/nodes/provider";
import { services } from "@/lib/server/current";

interface Props {
  params: Promise<{ providerId: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: services().catalog.provider((await params).providerId)?.name };
}

export default async function ProviderPage({ params }: Props): Promise<ReactNode> {
  const { providerId: id } = await params;
  await requireMember(`/catalogue/${id}`);
  const { catalog, config } = services();
  const provider = catalog.provider(id) ?? notFound();
  const [credentialType] = provider.credentials;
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
          credentialType && (
            <Button asChild variant="outline">
              <Link href={`/credentials/new?type=${credentialType.id}`}>Add credential</Link>
            </Button>
          )
        }
      />
      <Section title="MCP URL">
        <CodeBlock text={url} label="MCP URL" />
      </Section>
      <Section title="Connect a client">
        <ClientSnippets server={{ id, url }} apiKey="YOUR_API_KEY" />
        <p className="text-muted-foreground">
          <Link href="/keys?new" className="link">
            Create a key
          </Link>{" "}
          to get these with the key filled in.
          {provider.optIn &&
            ` Unless it has full access, it must name ${provider.name} among its providers.`}
        </p>
      </Section>
      <Section title="Tools">
        <ul className="divide-y rounded-lg border">
          {catalog.nodesOf(id).map((node) => (
            <li key={node.name} className="grid gap-1 px-4 py-3">
              <div className="flex flex-wrap items-center gap-2">
                <code className="font-medium text-[13px]">{node.name}</code>
                <EffectBadge hints={node.hints} />
              </div>
              <p className="text-muted-foreground">{node.description}</p>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

function EffectBadge({ hints }: { hints: Hints }): ReactNode {
  if (hints.readOnly) return <Badge>Read-only</Badge>;
  if (hints.destructive === false) return <Badge tone="warning">Writes</Badge>;
  return <Badge tone="danger">Destructive</Badge>;
}
