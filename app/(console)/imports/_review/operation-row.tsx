import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Select } from "@/app/_ui/field";
import { type Edit, type Effect, effectOf, type Operation, withEffect } from "./edits";

interface Props {
  providerId: string;
  operation: Operation;
  showsChanges?: boolean;
  onEdit(edit: Edit): void;
  onOpen?(operation: Operation): void;
  /** The options for its effect. */
  children: ReactNode;
}

export function OperationRow(props: Props): ReactNode {
  const { providerId, operation, showsChanges, onEdit, onOpen, children } = props;
  const { key, title, action, hints, taken, change } = operation;
  const isFixed = !taken || change === "removed";
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-1.5 border-t px-3 py-2 lg:grid-cols-[auto_minmax(0,1fr)_29rem]">
      <input
        type="checkbox"
        aria-label={`${showsChanges ? "Accept" : "Take"} ${key}`}
        className="size-4 accent-primary"
        checked={taken}
        onChange={(event) => onEdit({ take: event.target.checked })}
      />
      <div className="grid grid-cols-1">
        <span className="flex flex-wrap items-center gap-x-2">
          {onOpen ? (
            <button
              type="button"
              className="cursor-pointer truncate font-medium underline decoration-muted-foreground/50 underline-offset-2 hover:decoration-current"
              onClick={() => onOpen(operation)}
            >
              {title}
            </button>
          ) : (
            <span className="truncate font-medium">{title}</span>
          )}
          {showsChanges && <ChangeBadge change={change} changed={operation.changed} />}
        </span>
        <code className="truncate text-muted-foreground text-xs" title={key}>
          {key}
        </code>
      </div>
      <div className="flex gap-2 max-lg:col-span-2">
        <label className="flex h-8 min-w-0 grow items-center rounded-md border border-input pl-2 font-mono text-xs has-focus-visible:border-primary has-disabled:border-transparent">
          <span className="text-muted-foreground">{providerId}_</span>
          <input
            aria-label={`Name of ${key}`}
            className="h-full w-0 grow pr-2 outline-none disabled:text-muted-foreground"
            value={action}
            disabled={isFixed}
            autoCapitalize="none"
            spellCheck={false}
            onChange={(event) => onEdit({ action: event.target.value })}
          />
        </label>
        <Select
          aria-label={`Effect of ${key}`}
          className="h-8 w-28 shrink-0 text-xs disabled:opacity-50"
          value={effectOf(hints)}
          disabled={isFixed}
          onChange={(event) => onEdit({ hints: withEffect(hints, event.target.value as Effect) })}
        >
          {children}
        </Select>
      </div>
    </li>
  );
}

function ChangeBadge({ change, changed }: Pick<Operation, "change" | "changed">): ReactNode {
  if (change === "added") return <Badge tone="success">New</Badge>;
  if (change === "removed") return <Badge tone="danger">Removed</Badge>;
  return <Badge tone="warning">Changed {changed?.join(", ")}</Badge>;
}
