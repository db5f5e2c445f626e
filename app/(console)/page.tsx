import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/_auth/member";
import { PageHeader } from "@/app/_ui/headings";
import { Checklist } from "./checklist";

export const metadata: Metadata = { title: "Get started" };

export default async function StartPage(): Promise<ReactNode> {
  await requireMember("/");
  return (
    <>
      <PageHeader
        title="Get started"
        description="Your agents call tools with a key. Patchbay adds the secret on the way out, and records each call."
      />
      <Checklist />
    </>
  );
}
