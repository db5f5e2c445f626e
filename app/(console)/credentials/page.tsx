import { Plus } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { Button } from "@/app/_ui/button";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { NoAccess } from "@/app/_ui/no-access";
import { can } from "@/lib/access/permissions";
import { services } from "@/lib/server/current";
import { kindOf } from "./credential-kind";
import { CredentialTable } from "./credential-table";

export const metadata: Metadata = { title: "Credentials" };

interface Props {
  searchParams: Promise<Record<string, string>>;
}

export default async function CredentialsPage({ searchParams }: Props): Promise<ReactNode> {
  const { caller } = await requireMember("/credentials", await searchParams);
  if (!can(caller, "see credentials")) {
    return <NoAccess title="Credentials" to="see credentials" />;
  }

  const { providers } = await services().catalogs.of(caller);
  const kinds = providers.flatMap((provider) =>
    provider.credentials.map((type) => kindOf(provider, type)),
  );
  return (
    <>
      <PageHeader
        title="Credentials"
        description="Secrets are encrypted and never shown again. Agents see only a reference."
        action={
          <div className="flex gap-2">
            <Button asChild variant="outline">
              <Link href="/credentials/apps">OAuth apps</Link>
            </Button>
            <Button asChild>
              <Link href="/credentials/new">
                <Plus />
                Add credential
              </Link>
            </Button>
          </div>
        }
      />
      <CredentialTable kinds={kinds} />
    </>
  );
}
