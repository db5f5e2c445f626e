import type { ReactNode } from "react";
import { Choice, Select, TextAreaField, TextField } from "@/app/_ui/field";
import { someOf } from "@/lib/infra/some-of";
import { isProvider, type Providers, type RuleRow, TESTS, toolsOf } from "./draft";
import { RemoveButton, TargetSelect } from "./selects";

interface Props {
  label: string;
  rule: RuleRow;
  providers: Providers;
  onChange(change: Partial<RuleRow>): void;
  onRemove(): void;
}

export function RuleFields({ label, rule, providers, onChange, onRemove }: Props): ReactNode {
  const tools = toolsOf(rule.target, providers);
  const names = new Set(tools.flatMap(({ fields }) => fields.map(({ name }) => name)));
  const without = tools.filter(
    (tool) =>
      !tool.name.endsWith("_get_job") && !tool.fields.some(({ name }) => name === rule.field),
  );

  return (
    <fieldset aria-label={label} className="grid min-w-0 grid-cols-1 gap-3 rounded-lg border p-3">
      <div className="flex items-center gap-2">
        <div className="grid min-w-0 grow grid-cols-1 gap-2 sm:grid-cols-3">
          <TargetSelect
            label="Applies to"
            providers={providers}
            value={rule.target}
            onChange={(target) => onChange({ target, field: "" })}
          />
          <Select
            required
            aria-label="Field"
            value={rule.field}
            onChange={(event) => onChange({ field: event.target.value })}
          >
            <option value="">Choose a field…</option>
            {rule.field && !names.has(rule.field) && (
              <option value={rule.field}>{rule.field} (no longer exists)</option>
            )}
            {[...names].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
          <Select
            aria-label="Test"
            value={rule.test}
            onChange={(event) => onChange({ test: event.target.value as RuleRow["test"] })}
          >
            {Object.entries(TESTS).map(([test, words]) => (
              <option key={test} value={test}>
                {words}
              </option>
            ))}
          </Select>
        </div>
        <RemoveButton label={`Remove ${label.toLowerCase()}`} onClick={onRemove} />
      </div>
      <Operand rule={rule} onChange={(text) => onChange({ text })} />
      {rule.test !== "absent" && (
        <Choice
          type="checkbox"
          label="Also allow calls that leave the field out"
          checked={rule.mayBeLeftOut}
          onChange={(event) => onChange({ mayBeLeftOut: event.target.checked })}
        />
      )}
      {isProvider(rule.target) && rule.field && without.length > 0 && (
        <Choice
          type="checkbox"
          label="Also allow the tools that have no such field"
          hint={`The rule cannot check ${someOf(
            without.map(({ name }) => name),
            20,
          )}.`}
          checked={rule.sparesOtherTools}
          onChange={(event) => onChange({ sparesOtherTools: event.target.checked })}
        />
      )}
    </fieldset>
  );
}

function Operand({ rule, onChange }: { rule: RuleRow; onChange(text: string): void }): ReactNode {
  const shared = {
    required: true,
    spellCheck: false,
    value: rule.text,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  switch (rule.test) {
    case "oneOf": {
      const hint = "One on each line, exactly as the agent must send it. Prefer ids to names.";
      return <TextAreaField label="Values" hint={hint} {...shared} />;
    }
    case "pattern": {
      const hint = "From ^ to $, with one repeat at most, such as ^[\\w.+-]+@example\\.com$.";
      return <TextField label="Pattern" hint={hint} {...shared} />;
    }
    case "atMost":
      return <TextField label="Largest value" type="number" step="any" {...shared} />;
    case "schema":
      return <TextAreaField label="Schema" {...shared} />;
  }
}
