import { type ReactNode, useState } from "react";
import { TextField } from "@/app/_ui/field";
import { SchemaForm } from "@/app/_ui/schema-form";
import type { Draft } from "@/app/(console)/workflows/_editor/use-draft";
import { changeStep, renameStep } from "@/app/(console)/workflows/_graph/edits";
import { STEP_ID, type Step, stepSettingsSchema } from "@/lib/workflows/definition";
import { Graph } from "@/lib/workflows/graph";
import { NO_DEFAULTS } from "./form-schema";

const VALID_ID = new RegExp(`^${STEP_ID}$`);

const { continueOnError, disabled } = stepSettingsSchema.properties;
/** With a default, the form draws a checkbox. */
const SETTINGS = {
  ...stepSettingsSchema,
  properties: {
    ...stepSettingsSchema.properties,
    continueOnError: { ...continueOnError, default: false },
    disabled: { ...disabled, default: false },
  },
};

interface Props {
  draft: Draft;
  step: Step;
  title: string;
  isReadOnly: boolean;
  onRenamed(id: string): void;
}

export function StepSettings({ draft, step, title, isReadOnly, onRenamed }: Props): ReactNode {
  const [name, setName] = useState(step.name ?? "");
  const [fault, setFault] = useState<string>();
  const change = (changes: Partial<Step>, subject: string): void =>
    draft.change((now) => changeStep(now, step.id, changes), `${subject} ${step.id}`);

  function rename(id: string): void {
    if (id === step.id) setFault(undefined);
    else if (!VALID_ID.test(id))
      setFault("Not changed. Use letters, digits, - and _, and start with a letter.");
    else if (new Graph(draft.workflow).has(id)) setFault("Not changed. Another step has this ID.");
    else {
      draft.change((now) => renameStep(now, step.id, id));
      onRenamed(id);
    }
  }

  return (
    <fieldset disabled={isReadOnly} className="grid min-w-0 grid-cols-1 gap-4">
      <TextField
        label="Name"
        placeholder={title}
        maxLength={100}
        value={name}
        onChange={({ target }) => {
          setName(target.value);
          change({ name: target.value.trim() || undefined }, "name");
        }}
      />
      <TextField
        label="ID"
        hint={fault ?? "What references call this step. They follow when it changes."}
        aria-invalid={Boolean(fault)}
        spellCheck={false}
        defaultValue={step.id}
        onBlur={({ target }) => rename(target.value.trim())}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      />
      <SchemaForm
        idPrefix="settings"
        schema={SETTINGS}
        initial={step.settings}
        draft={{ disabled: isReadOnly, experimental_defaultFormStateBehavior: NO_DEFAULTS }}
        onChange={(settings) =>
          change({ settings: Object.keys(settings).length > 0 ? settings : undefined }, "settings")
        }
      />
    </fieldset>
  );
}
