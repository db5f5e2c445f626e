import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Link } from "@/app/_ui/link";
import type { Dependent } from "@/lib/imports/schemas";
import { someOf } from "@/lib/infra/some-of";

const KINDS: Record<Dependent["kind"], { label: string; path: string }> = {
  workflow: { label: "Workflow", path: "/workflows" },
  toolset: { label: "Toolset", path: "/toolsets" },
  key: { label: "API key", path: "/keys" },
  app: { label: "App", path: "/apps" },
  credential: { label: "Credential", path: "/credentials" },
};

export function Dependents({ items }: { items: Dependent[] }): ReactNode {
  return (
    <ul className="divide-y rounded-lg border">
      {items.map(({ kind, id, name, how, tools }, index) => (
        <li
          key={`${id ?? index} ${how}`}
          className="wrap-anywhere flex flex-wrap items-center gap-x-2 px-3 py-2"
        >
          <Badge>{KINDS[kind].label}</Badge>
          {id ? (
            <Link href={`${KINDS[kind].path}/${id}`} className="font-medium hover:underline">
              {name}
            </Link>
          ) : (
            name
          )}
          <span className="text-muted-foreground">
            {how} <code className="text-xs">{someOf(tools, 5)}</code>
          </span>
        </li>
      ))}
    </ul>
  );
}
