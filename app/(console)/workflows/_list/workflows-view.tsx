"use client";

import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { IfPermitted } from "@/app/_ui/caller";
import { PageHeader, Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { useList } from "@/app/_ui/rest";
import { ImportButton } from "./import-button";
import { NewWorkflow } from "./new-workflow";
import { TemplateCards } from "./template-cards";
import { WorkflowTable } from "./workflow-table";

export function WorkflowsView(): ReactNode {
  // The templates wait for the table, which would push them from under the pointer.
  const query = useList("/workflows");
  const actions = (
    <IfPermitted to="build workflows">
      <div className="flex flex-wrap gap-2">
        <ImportButton />
        <Button asChild variant="outline">
          <Link href="/workflows/draft">
            <Sparkles />
            Describe one
          </Link>
        </Button>
        <NewWorkflow />
      </div>
    </IfPermitted>
  );
  return (
    <>
      <PageHeader
        title="Workflows"
        description="Tools joined into steps, which a person, a trigger or an agent can start."
        action={actions}
      />
      <WorkflowTable />
      {query.data && (
        <IfPermitted to="build workflows">
          <Section title="Start from a template">
            <TemplateCards />
          </Section>
        </IfPermitted>
      )}
    </>
  );
}
