import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { Button } from "@/app/_ui/button";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { NoAccess } from "@/app/_ui/no-access";
import { can } from "@/lib/access/permissions";
import { ImportTable } from "./import-table";

export const metadata: Metadata = { title: "Imports" };

export default async function ImportsPage(): Promise<ReactNode> {
  const { caller } = await requireMember("/imports");
  if (!can(caller, "import providers")) return <NoAccess title="Imports" to="import providers" />;
  return (
    <>
      <PageHeader
        title="Imports"
        description="Your own providers. Only this organization sees them, and they work as built-in ones do."
        action={
          <div className="flex flex-wrap gap-2">
            <Button asChild variant="outline">
              <Link href="/imports/new-server">Add an MCP server</Link>
            </Button>
            <Button asChild>
              <Link href="/imports/new">Import an API</Link>
            </Button>
          </div>
        }
      />
      <ImportTable />
    </>
  );
}
