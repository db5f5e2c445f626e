import { Panel } from "@xyflow/react";
import { Network, Plus, Redo2, TriangleAlert, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { countOf } from "@/app/_ui/count-of";
import { Canvas } from "@/app/(console)/workflows/_canvas/canvas";
import type { Mark } from "@/app/(console)/workflows/_canvas/card";
import { TOOLBAR } from "@/app/(console)/workflows/_canvas/view-controls";
import {
  addStep,
  connect,
  disconnect,
  move,
  newStepId,
  type Outlet,
  removeStep,
} from "@/app/(console)/workflows/_graph/edits";
import { tidy } from "@/app/(console)/workflows/_graph/layout";
import { nextOutlet } from "@/app/(console)/workflows/_graph/outlets";
import { useTriggers } from "@/app/(console)/workflows/_triggers/use-triggers";
import type { ToolSummary } from "@/lib/catalog/tool-summary";
import type { Edge, Problem } from "@/lib/workflows/definition";
import { TRIGGER } from "@/lib/workflows/definition";
import { NodeSearch } from "./node-search";
import type { Draft } from "./use-draft";

interface Props {
  /** Left out for a workflow that is not stored yet. */
  workflowId?: string;
  draft: Draft;
  problems: Problem[];
  isReadOnly: boolean;
  selectedId?: string;
  onSelect(id: string | undefined): void;
}

export function EditorCanvas({
  workflowId,
  draft,
  problems,
  isReadOnly,
  selectedId,
  onSelect,
}: Props): ReactNode {
  const { workflow, change } = draft;
  const { shown = [] } = useTriggers(workflowId);
  const automatic = shown.filter(({ trigger, kind }) => trigger.enabled && !kind.isStandard);
  const [addingAfter, addAfter] = useState<Outlet>();

  function markOf(id: string): Mark | undefined {
    const count = problems.filter(({ stepId }) => stepId === id).length;
    if (count > 0)
      return { tone: "warning", icon: <TriangleAlert />, text: countOf(count, "problem") };
    const [first, second] = automatic;
    if (id === TRIGGER && first) {
      const text = second ? `${automatic.length} are on` : `${first.kind.name} is on`;
      return { tone: "neutral", icon: null, text };
    }
    const isDisabled = workflow.steps.find((step) => step.id === id)?.settings?.disabled;
    if (isDisabled) return { tone: "neutral", icon: null, text: "Disabled" };
  }

  function add({ name, providerId }: ToolSummary, after: Outlet): void {
    const id = newStepId(workflow, name, providerId);
    change((now) => addStep(now, { id, node: name, parameters: {} }, after));
    addAfter(undefined);
    onSelect(id);
  }

  const editing = {
    onAdd: addAfter,
    onMove: (id: string, position: { x: number; y: number }) =>
      change((now) => move(now, id, position), `position ${id}`),
    onConnect: (edge: Edge) => change((now) => connect(now, edge)),
    onDisconnect: (id: string) => change((now) => disconnect(now, id)),
    onRemoveStep: (id: string) => change((now) => removeStep(now, id)),
  };
  return (
    <>
      <Canvas
        workflow={workflow}
        generation={draft.generation}
        selectedId={selectedId}
        onSelect={onSelect}
        markOf={markOf}
        editing={isReadOnly ? undefined : editing}
      >
        {!isReadOnly && (
          <Toolbar draft={draft} onAdd={() => addAfter(nextOutlet(workflow, selectedId))} />
        )}
        {!isReadOnly && workflow.steps.length === 0 && (
          <Panel
            position="top-center"
            className="pointer-events-none w-64 pt-16 text-center text-muted-foreground"
          >
            Add a first step. For a schedule or a webhook, open the trigger.
          </Panel>
        )}
      </Canvas>
      {addingAfter && (
        <NodeSearch
          after={
            addingAfter.branch
              ? `“${addingAfter.from}”, on its ${addingAfter.branch} branch`
              : `“${addingAfter.from}”`
          }
          onPick={(tool) => add(tool, addingAfter)}
          onClose={() => addAfter(undefined)}
        />
      )}
    </>
  );
}

function Toolbar({ draft, onAdd }: { draft: Draft; onAdd(): void }): ReactNode {
  return (
    <Panel position="top-left" className={TOOLBAR}>
      <Button variant="ghost" size="small" className="pl-1.5 text-foreground" onClick={onAdd}>
        <Plus />
        Add step
      </Button>
      <span className="mx-0.5 h-4 border-l" />
      <IconButton label="Undo" disabled={!draft.undo} onClick={draft.undo}>
        <Undo2 />
      </IconButton>
      <IconButton label="Redo" disabled={!draft.redo} onClick={draft.redo}>
        <Redo2 />
      </IconButton>
      <IconButton label="Tidy up" onClick={() => draft.replace(tidy)}>
        <Network />
      </IconButton>
    </Panel>
  );
}
