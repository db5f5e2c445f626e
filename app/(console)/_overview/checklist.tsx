import { Check, ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { Link } from "@/app/_ui/link";
import { can, type Permission } from "@/lib/access/permissions";
import type { FirstSteps } from "@/lib/executions/counters/first-steps";

interface Step {
  id: keyof FirstSteps;
  permission: Permission;
  title: string;
  description: string;
  href: string;
  action: string;
}

const STEPS: Step[] = [
  {
    id: "credential",
    permission: "manage their own credentials",
    title: "Add a credential",
    description:
      "Store a token or a database login. To try Patchbay without one, skip this and use the System provider.",
    href: "/credentials/new",
    action: "Add credential",
  },
  {
    id: "key",
    permission: "manage their own keys",
    title: "Connect an MCP client",
    description:
      "Give it one URL, and choose in the browser what it may do. A program uses an API key instead.",
    href: "/connect",
    action: "Connect client",
  },
  {
    id: "call",
    permission: "run tools",
    title: "Call a tool",
    description: "Ask your agent to use a tool, or run one yourself from the catalogue.",
    href: "/catalogue",
    action: "Browse tools",
  },
  {
    id: "colleague",
    permission: "manage members",
    title: "Invite a colleague",
    description: "They can use the shared credentials without ever seeing a secret.",
    href: "/members",
    action: "Invite",
  },
];

/** The steps that this person can take. It folds once agents can call, and goes when all is done. */
export function Checklist({ done }: { done: FirstSteps }): ReactNode {
  const caller = useCaller();
  const steps = STEPS.filter(({ permission }) => can(caller, permission));
  const doneCount = steps.filter(({ id }) => done[id]).length;
  if (doneCount === steps.length) return null;

  return (
    <details open={!(done.key && done.call)} className="group rounded-lg border">
      <summary className="flex cursor-pointer list-none items-center gap-3 rounded-lg px-4 py-2.5">
        <h2 className="font-semibold">Get started</h2>
        <span className="text-muted-foreground">
          {doneCount} of {steps.length} done
        </span>
        <ChevronDown className="ml-auto size-4 text-muted-foreground group-open:rotate-180" />
      </summary>
      <ol className="divide-y border-t">
        {steps.map((step, index) => (
          <StepItem key={step.id} step={step} number={index + 1} isDone={done[step.id]} />
        ))}
      </ol>
    </details>
  );
}

interface ItemProps {
  step: Step;
  number: number;
  isDone: boolean;
}

function StepItem({ step, number, isDone }: ItemProps): ReactNode {
  if (isDone) {
    return (
      <li className="flex items-center gap-4 px-4 py-2.5">
        <span
          role="img"
          aria-label="Done"
          className="grid size-7 place-items-center rounded-full bg-success/15 text-success"
        >
          <Check className="size-4" />
        </span>
        <h3 className="font-medium text-muted-foreground">{step.title}</h3>
      </li>
    );
  }
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-3 px-4 py-3">
      <span className="grid size-7 place-items-center rounded-full border font-medium text-muted-foreground text-xs">
        {number}
      </span>
      <div className="grid flex-1 basis-56 gap-0.5">
        <h3 className="font-medium">{step.title}</h3>
        <p className="text-muted-foreground">{step.description}</p>
      </div>
      <Button asChild variant="outline" className="max-sm:ml-11">
        <Link href={step.href}>{step.action}</Link>
      </Button>
    </li>
  );
}
