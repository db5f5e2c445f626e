import Link from "next/link";
import type { ReactNode } from "react";
import { EntryCard } from "@/app/_ui/entry-card";

export default function NotFound(): ReactNode {
  return (
    <EntryCard title="Page not found" description="Nothing is at this address.">
      <Link href="/" className="link">
        Go to the console
      </Link>
    </EntryCard>
  );
}
