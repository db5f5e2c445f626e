import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { Button } from "@/app/_ui/button";
import { IfPermitted } from "@/app/_ui/caller";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { Catalogue } from "./catalogue";

export const metadata: Metadata = { title: "Catalogue" };

interface Props {
  searchParams: Promise<{ q?: string }>;
}

export default async function CataloguePage({ searchParams }: Props): Promise<ReactNode> {
  await requireMember("/catalogue", await searchParams);
  return (
    <>
      <PageHeader
        title="Catalogue"
        description="Every tool that an agent can use. Search as you would ask for it, or open a provider to try its tools."
        action={
          <IfPermitted to="import providers">
            <Button asChild variant="outline">
              <Link href="/imports/new">Import an API</Link>
            </Button>
          </IfPermitted>
        }
      />
      <Catalogue />
    </>
  );
}
