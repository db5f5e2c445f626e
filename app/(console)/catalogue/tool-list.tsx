import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Link } from "@/app/_ui/link";
import { ProviderLogo } from "@/app/_ui/provider-logo";
import type { ToolSummary } from "@/lib/catalog/tool-summary";

export function ToolList({ tools }: { tools: ToolSummary[] }): ReactNode {
  return (
    <ul className="divide-y overflow-hidden rounded-lg border">
      {tools.map(({ providerId, name, title, description, effect }) => (
        <li key={name}>
          <Link
            href={`/catalogue/${providerId}/${name}`}
            className="flex gap-3 px-4 py-3 -outline-offset-2 hover:bg-sidebar"
          >
            <ProviderLogo providerId={providerId} />
            <span className="grid min-w-0 gap-1">
              <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
                <span className="font-medium">{title}</span>
                <code className="text-muted-foreground text-xs">{name}</code>
                <EffectBadge effect={effect} />
              </span>
              <span className="line-clamp-2 text-muted-foreground">{description}</span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function EffectBadge({ effect }: Pick<ToolSummary, "effect">): ReactNode {
  if (effect === "read") return <Badge>Read-only</Badge>;
  if (effect === "write") return <Badge tone="warning">Writes</Badge>;
  return <Badge tone="danger">Destructive</Badge>;
}
