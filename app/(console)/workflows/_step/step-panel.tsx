import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { Notice } from "@/app/_ui/notice";
import { Tabs } from "@/app/_ui/tabs";
import { Placeholder } from "@/app/_ui/waiting";
import { StepLogo } from "@/app/(console)/workflows/_canvas/card";
import { SidePanel } from "@/app/(console)/workflows/_canvas/side-panel";
import { useStepNodes, useTools } from "@/app/(console)/workflows/_canvas/use-tools";
import { ProblemList } from "@/app/(console)/workflows/_editor/problem-list";
import type { Draft } from "@/app/(console)/workflows/_editor/use-draft";
import type { Samples } from "@/app/(console)/workflows/_editor/use-samples";
import { changeStep, removeStep } from "@/app/(console)/workflows/_graph/edits";
import { referencesFor, sourcesOf } from "@/app/(console)/workflows/_graph/references";
import { useTriggerFields } from "@/app/(console)/workflows/_triggers/use-triggers";
import type { Problem, Step } from "@/lib/workflows/definition";
import { Connections } from "./connections";
import { StepAccount } from "./step-account";
import { StepForm } from "./step-form";
import { StepInstruction } from "./step-instruction";
import { StepSettings } from "./step-settings";
import { StepTest } from "./step-test";

interface Props {
  /** Left out for a workflow that is not stored yet. */
  workflowId?: string;
  draft: Draft;
  step: Step;
  problems: Problem[];
  samples: Samples;
  isReadOnly: boolean;
  onSelect(id: string | undefined): void;
}

export function StepPanel(props: Props): ReactNode {
  const { draft, step, problems, isReadOnly, onSelect } = props;
  const { toolOf, isKnown, error } = useTools();
  const tool = toolOf(step.node);
  const title = tool?.title ?? step.node;
  const withoutTool = isKnown ? (
    <Notice>
      The catalogue has no tool {step.node}. If it was imported or published, bring it back.
      Otherwise replace this step.
    </Notice>
  ) : (
    <Placeholder error={error} />
  );
  const isReady = tool && isKnown;
  const settings = <StepSettings {...props} title={title} onRenamed={onSelect} />;
  const reading = [
    { title: "Parameters", content: isReady ? <Parameters {...props} /> : withoutTool },
    { title: "Settings", content: settings },
  ];
  const editing = [
    { title: "Connections", content: <Connections draft={draft} stepId={step.id} /> },
    {
      title: "Test",
      content: isReady ? (
        <StepTest workflow={draft.workflow} step={step} tool={tool} samples={props.samples} />
      ) : (
        withoutTool
      ),
    },
  ];
  // On a phone, a longer list would cover the form.
  const leavesRoom = problems.length < 3;
  const removal = !isReadOnly && (
    <IconButton label="Delete step" onClick={() => draft.change((now) => removeStep(now, step.id))}>
      <Trash2 />
    </IconButton>
  );
  return (
    <SidePanel
      title={step.name ?? title}
      icon={<StepLogo id={step.id} tool={tool} />}
      action={removal}
      onClose={() => onSelect(undefined)}
    >
      <Tabs label="Step" tabs={isReadOnly ? reading : [...reading, ...editing]} />
      {/* Below the form, where coming and going moves no field from under the pointer. */}
      <div
        className={cn(
          "-bottom-4 -m-4 mt-0 bg-background p-4 pt-2 empty:hidden",
          leavesRoom ? "sticky" : "lg:sticky",
        )}
      >
        <ProblemList problems={problems} />
      </div>
    </SidePanel>
  );
}

function Parameters({ workflowId, draft, step, isReadOnly }: Props): ReactNode {
  const { workflow } = draft;
  const tool = useTools().toolOf(step.node);
  const { nodes, error } = useStepNodes(
    [step, ...sourcesOf(workflow, step.id)].map(({ node }) => node),
  );
  const triggerFields = useTriggerFields(workflowId);
  const node = nodes.get(step.node);
  if (!node) return <Placeholder error={error} />;

  const outputOf = (name: string) => nodes.get(name)?.outputSchema;
  const references = referencesFor(workflow, step.id, outputOf, triggerFields);
  const change = (changes: Partial<Step>): void =>
    draft.change((now) => changeStep(now, step.id, changes), `${Object.keys(changes)} ${step.id}`);
  return (
    <div className="grid grid-cols-1 gap-4">
      <p className="text-muted-foreground text-xs">{tool?.description}</p>
      {!isReadOnly && (
        <StepAccount step={step} node={node} onChange={(credentials) => change({ credentials })} />
      )}
      <StepInstruction step={step} node={node} isReadOnly={isReadOnly} onChange={change} />
      <StepForm
        inputSchema={node.inputSchema}
        references={references}
        isReadOnly={isReadOnly}
        parameters={step.parameters}
        onChange={(parameters) => change({ parameters })}
      />
    </div>
  );
}
