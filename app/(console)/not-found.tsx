import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/app/_ui/empty-state";
import { PageHeader } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";

export default function NotFound(): ReactNode {
  return (
    <>
      <PageHeader title="Page not found" />
      <EmptyState icon={SearchX} title="Nothing is at this address">
        It may have been deleted, be private to someone else, or belong to another organization.{" "}
        <Link href="/" className="link">
          Go to the overview
        </Link>
        .
      </EmptyState>
    </>
  );
}
