import { FlaskConical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { typedJson } from "@/app/_ui/any-value";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/copy";
import { countOf } from "@/app/_ui/count-of";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { useChange } from "@/app/_ui/rest";
import { JsonBox } from "@/app/(console)/workflows/_editor/json-box";
import type { Samples } from "@/app/(console)/workflows/_editor/use-samples";
import { samplesFor } from "@/app/(console)/workflows/_graph/samples";
import { ModelWrote } from "@/app/(console)/workflows/_run/model-wrote";
import type { ToolSummary } from "@/lib/catalog/tool-summary";
import { describeError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { Definition, Step } from "@/lib/workflows/definition";

interface Trial {
  outputs: JsonObject[];
  written?: JsonObject;
  branch?: string;
  notice?: string;
  job?: string;
}

interface Props {
  workflow: Definition;
  step: Step;
  tool: ToolSummary;
  samples: Samples;
}

export function StepTest({ workflow, step, tool, samples }: Props): ReactNode {
  // Until the person types, the samples follow the step's references.
  const [typed, setText] = useState<string>();
  const text = typed ?? JSON.stringify(samplesFor(workflow, step, samples.known), null, 2);
  const [fault, setFault] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const trial = useChange<Trial>("POST", "/workflows/test-step");
  const dismiss = (): void => setAsking(false);

  function test(): void {
    dismiss();
    setFault(undefined);
    try {
      const given = typedJson(text.trim() || "{}") as Samples["known"];
      const parent = workflow.edges.find(({ to }) => to === step.id)?.from;
      const onSuccess = ({ outputs: [first] }: Trial): void =>
        samples.remember({ ...given, ...(first && { [step.id]: first }) });
      trial.mutate({ step, samples: given, parent }, { onSuccess });
    } catch (error) {
      setFault(describeError(error));
    }
  }

  return (
    <div className="grid grid-cols-1 gap-3">
      <JsonBox
        label="Sample items"
        hint="What this step's references read. Testing an earlier step fills in its item."
        value={text}
        onChange={setText}
      />
      <div className="flex items-center gap-3">
        <Button
          variant="outline"
          disabled={trial.isPending}
          onClick={tool.effect === "destructive" ? () => setAsking(true) : test}
        >
          <FlaskConical />
          Test step
        </Button>
        {tool.effect !== "read" && (
          <p className="text-muted-foreground text-xs">The call is real.</p>
        )}
      </div>
      <Alert>{fault ?? trial.error?.message}</Alert>
      {!fault && trial.data && <TrialResult {...trial.data} />}
      {isAsking && (
        <Dialog
          title={`Test “${tool.title}”?`}
          description="The call is real. It can delete or overwrite data, and Patchbay cannot undo that."
          onClose={dismiss}
        >
          <DialogActions onCancel={dismiss}>
            <Button variant="destructive" onClick={test}>
              Test step
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </div>
  );
}

function TrialResult({ outputs, written, branch, notice, job }: Trial): ReactNode {
  if (job) return <Notice>This is a long job. Its result appears in history when it ends.</Notice>;
  return (
    <>
      <p role="status" className="text-success">
        {branch
          ? `The item takes the ${branch} branch.`
          : `It yields ${countOf(outputs.length, "item")}.`}
      </p>
      <Notice>{notice}</Notice>
      <ModelWrote written={written} />
      <CodeBlock text={JSON.stringify(outputs, null, 2)} label="test result" />
    </>
  );
}
