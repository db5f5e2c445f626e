"use client";

import { Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { useResource } from "@/app/_ui/rest";
import type { Listing } from "@/lib/infra/database/paging";

/** A step is done once its list has an entry. */
const STEPS = [
  {
    title: "Add a credential",
    description:
      "Store a token or a database login. To try Patchbay without one, skip this and use the System server.",
    list: "/credentials",
    href: "/credentials/new",
    action: "Add credential",
  },
  {
    title: "Create an API key",
    description: "Choose what the agent may do, then copy a ready snippet for your MCP client.",
    list: "/api-keys",
    href: "/keys?new",
    action: "Create key",
  },
  {
    title: "Call a tool",
    description:
      "Ask your agent to use a tool. The call appears in history, with its arguments and result.",
    list: "/executions",
    href: "/history",
    action: "Open history",
  },
];

export function Checklist(): ReactNode {
  return (
    <ol className="divide-y rounded-lg border">
      {STEPS.map((step, index) => (
        <Step key={step.title} {...step} number={index + 1} />
      ))}
    </ol>
  );
}

function Step(step: (typeof STEPS)[number] & { number: number }): ReactNode {
  const { data } = useResource<Listing<unknown>>(`${step.list}?limit=1`, { isLive: true });
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-3 p-4">
      {data?.items.length ? (
        <span
          role="img"
          aria-label="Done"
          className="grid size-7 place-items-center rounded-full bg-success/15 text-success"
        >
          <Check className="size-4" />
        </span>
      ) : (
        <span className="grid size-7 place-items-center rounded-full border font-medium text-muted-foreground text-xs">
          {step.number}
        </span>
      )}
      <div className="grid flex-1 basis-56 gap-0.5">
        <h2 className="font-medium">{step.title}</h2>
        <p className="text-muted-foreground">{step.description}</p>
      </div>
      <Button asChild variant="outline" className="max-sm:ml-11">
        <Link href={step.href}>{step.action}</Link>
      </Button>
    </li>
  );
}
