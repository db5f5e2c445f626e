import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { Dashboard } from "./_overview/dashboard";
import { addressOf, rangeNamed } from "./_overview/ranges";

export const metadata: Metadata = { title: "Overview" };

interface Props {
  searchParams: Promise<{ range?: string | string[] }>;
}

export default async function OverviewPage({ searchParams }: Props): Promise<ReactNode> {
  const range = rangeNamed(String((await searchParams).range));
  await requireMember(addressOf(range));
  return (
    <>
      <PageHeader
        title="Overview"
        description="Your agents call tools. Patchbay adds the secret on the way out, and records each call."
      />
      <Dashboard range={range} />
    </>
  );
}
