import { Plus } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { Button } from "@/app/_ui/button";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { NoAccess } from "@/app/_ui/no-access";
import { gatewayAt } from "@/app/_ui/snippets";
import { can } from "@/lib/access/permissions";
import { services } from "@/lib/server/current";
import { KeyTable } from "./key-table";
import { NewKeyDialog } from "./new-key-dialog";
import type { ServerChoice } from "./new-key-result";

export const metadata: Metadata = { title: "API keys" };

interface Props {
  searchParams: Promise<{ new?: string }>;
}

export default async function KeysPage({ searchParams }: Props): Promise<ReactNode> {
  const isCreating = (await searchParams).new !== undefined;
  const { caller } = await requireMember("/keys", await searchParams);
  if (!can(caller, "manage their own keys")) {
    return <NoAccess title="API keys" to="manage their own keys" />;
  }

  const { catalogs, config, toolsets } = services();
  const { providers } = await catalogs.of(caller);
  const servers: ServerChoice[] = [
    { ...gatewayAt(config.url), name: "All tools", isOwn: true },
    ...(await toolsets.serversOf(caller.organizationId)).map(({ path, name }) => ({
      id: path.split("/")[1] ?? "",
      name: `${name} (toolset)`,
      url: config.url + path,
      isOwn: true,
    })),
    ...providers
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map(({ id, name, optIn, isOwn }) => ({
        id,
        name,
        url: `${config.url}/${id}/mcp`,
        optIn,
        isOwn,
      })),
  ];

  return (
    <>
      <PageHeader
        title="API keys"
        description="Give each agent its own key, so that you can limit it, trace it and revoke it."
        action={
          <Button asChild>
            <Link href="/keys?new">
              <Plus />
              Create key
            </Link>
          </Button>
        }
      />
      <KeyTable servers={servers} />
      {isCreating && <NewKeyDialog servers={servers} />}
    </>
  );
}
