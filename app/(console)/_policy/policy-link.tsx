import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Link } from "@/app/_ui/link";

export function PolicyLink(props: { href: string; name: string; hasPolicy: boolean }): ReactNode {
  return (
    <Button asChild variant="outline" size="small">
      <Link href={props.href} aria-label={`Policy of ${props.name}`}>
        {props.hasPolicy && <ShieldCheck className="text-success" />}
        Policy
      </Link>
    </Button>
  );
}
