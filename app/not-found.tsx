import type { ReactNode } from "react";
import { EntryCard } from "@/app/_ui/entry-card";
import { Link } from "@/app/_ui/link";

export default function NotFound(): ReactNode {
  return (
    <EntryCard title="Page not found" description="Nothing is at this address.">
      <Link href="/" className="link">
        Go to the console
      </Link>
    </EntryCard>
  );
}
