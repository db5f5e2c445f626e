import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { ConnectClient } from "@/app/_ui/connect-client";
import { PageHeader, Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { gatewayAt } from "@/app/_ui/snippets";
import { can } from "@/lib/access/permissions";
import { services } from "@/lib/server/current";

export const metadata: Metadata = { title: "MCP setup" };

export default async function ConnectPage(): Promise<ReactNode> {
  const { caller } = await requireMember("/connect");
  return (
    <>
      <PageHeader
        title="MCP setup"
        description="One connection gives an agent every tool that it may use. It searches for the tool that it needs, so its context stays small."
      />
      <ConnectClient
        server={gatewayAt(services().config.url)}
        mayConnect={can(caller, "connect their own apps")}
      />
      <Section title="Fewer tools">
        <p className="max-w-2xl text-muted-foreground">
          To list tools directly, so that the client can ask about each one, connect a{" "}
          <Link href="/toolsets" className="link">
            toolset
          </Link>{" "}
          of your choice, or one provider from the{" "}
          <Link href="/catalogue" className="link">
            catalogue
          </Link>
          .
        </p>
      </Section>
    </>
  );
}
