import { Combine, Hourglass, type LucideIcon, PenLine, Rows3, Split } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/app/_ui/cn";
import { ProviderLogo } from "@/app/_ui/provider-logo";

/** The nodes that only workflows have share a provider, whose one mark would not tell them apart. */
export const NODE_SYMBOLS = new Map<string, { icon: LucideIcon; colour: string }>([
  ["system_condition", { icon: Split, colour: "#b45309" }],
  ["system_sleep", { icon: Hourglass, colour: "#7c3aed" }],
  ["system_set_fields", { icon: PenLine, colour: "#0369a1" }],
  ["system_split_items", { icon: Rows3, colour: "#0f766e" }],
  ["system_aggregate_items", { icon: Combine, colour: "#0f766e" }],
]);

/** An unknown node, or one that is still being looked up, gets an empty tile. */
export function NodeLogo({ tool }: { tool?: { name: string; providerId: string } }): ReactNode {
  const symbol = tool && NODE_SYMBOLS.get(tool.name);
  if (tool && !symbol) return <ProviderLogo providerId={tool.providerId} />;
  return (
    <span
      className={cn(
        "grid size-7 shrink-0 place-items-center rounded-md border",
        symbol ? "bg-white" : "bg-muted",
      )}
    >
      {symbol && <symbol.icon className="size-4" color={symbol.colour} />}
    </span>
  );
}
