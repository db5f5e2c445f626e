import { Plus } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { Button } from "@/app/_ui/button";
import { IfPermitted } from "@/app/_ui/caller";
import { PageHeader } from "@/app/_ui/headings";
import { services } from "@/lib/server/current";
import { kindOf } from "./credential-kind";
import { CredentialTable } from "./credential-table";

export const metadata: Metadata = { title: "Credentials" };

export default async function CredentialsPage(): Promise<ReactNode> {
  await requireMember("/credentials");
  const kinds = services().catalog.providers.flatMap((provider) =>
    provider.credentials.map((type) => kindOf(provider, type)),
  );
  return (
    <>
      <PageHeader
        title="Credentials"
        description="Secrets are encrypted and never shown again. Agents see only a reference."
        action={
          <IfPermitted to="manage their own credentials">
            <Button asChild>
              <Link href="/credentials/new">
                <Plus />
                Add credential
              </Link>
            </Button>
          </IfPermitted>
        }
      />
      <CredentialTable kinds={kinds} />
    </>
  );
}
