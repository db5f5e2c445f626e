import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { WorkflowsView } from "./_list/workflows-view";

export const metadata: Metadata = { title: "Workflows" };

interface Props {
  searchParams: Promise<Record<string, string>>;
}

export default async function WorkflowsPage({ searchParams }: Props): Promise<ReactNode> {
  await requireMember("/workflows", await searchParams);
  return <WorkflowsView />;
}
