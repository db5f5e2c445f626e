"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { useLeaveGuard } from "@/app/_ui/leave-guard";
import { useChange } from "@/app/_ui/rest";
import type { PolicyView } from "@/lib/access/policy/policy-view";
import { describeError } from "@/lib/infra/errors";
import { ChangedElsewhere } from "./changed-elsewhere";
import { CredentialChoices } from "./credential-choices";
import { type Draft, draftOf, nextKey, policyOf } from "./draft";
import { RuleFields } from "./rule-fields";
import { EffectSelect, RemoveButton, TargetSelect } from "./selects";

const NEW_RULE = {
  target: "",
  field: "",
  test: "oneOf",
  text: "",
  mayBeLeftOut: false,
  sparesOtherTools: false,
} as const;

export function PolicyForm({ view, path }: { view: PolicyView; path: string }): ReactNode {
  const { providers } = view;
  const [draft, setDraft] = useState(() => draftOf(view.policy, providers));
  const [saved, setSaved] = useState({ draft, revision: view.revision });
  const [problem, setProblem] = useState<string>();
  const change = useChange<PolicyView>("POST", path);
  const { effects, rules } = draft;
  const hasChanges = JSON.stringify(draft) !== JSON.stringify(saved.draft);
  const isBehind = change.isError && view.revision !== saved.revision;
  useLeaveGuard(hasChanges);

  function edit(changed: Partial<Draft>): void {
    setDraft({ ...draft, ...changed });
    setProblem(undefined);
    // That would drop the answer to a save that is on its way.
    if (!change.isPending) change.reset();
  }

  function loadTheirs(): void {
    const theirs = draftOf(view.policy, providers);
    setDraft(theirs);
    setSaved({ draft: theirs, revision: view.revision });
    change.reset();
  }

  function save(baseRevision: string): void {
    try {
      change.mutate(
        { ...policyOf(draft, providers), baseRevision },
        { onSuccess: ({ revision }) => setSaved({ draft, revision }) },
      );
    } catch (error) {
      setProblem(describeError(error));
    }
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save(saved.revision);
      }}
      className="grid grid-cols-1 divide-y rounded-lg border"
    >
      <Part
        title="Tools"
        description="A tool's exception overrides its provider's. Allowing never lifts the access level."
      >
        <div className="flex items-center gap-2">
          <EffectSelect
            label="By default"
            value={draft.otherwise}
            onChange={(otherwise) => edit({ otherwise })}
          />
          <span className="text-muted-foreground">by default</span>
        </div>
        {effects.map((row, index) => (
          <div key={row.key} className="flex items-center gap-2">
            <EffectSelect
              label={`Effect of exception ${index + 1}`}
              value={row.effect}
              onChange={(effect) => edit({ effects: effects.with(index, { ...row, effect }) })}
            />
            <TargetSelect
              label={`Subject of exception ${index + 1}`}
              providers={providers}
              value={row.target}
              onChange={(target) => edit({ effects: effects.with(index, { ...row, target }) })}
            />
            <RemoveButton
              label={`Remove exception ${index + 1}`}
              onClick={() => edit({ effects: effects.toSpliced(index, 1) })}
            />
          </div>
        ))}
        <AddButton
          onClick={() =>
            edit({ effects: [...effects, { key: nextKey(effects), target: "", effect: "ask" }] })
          }
        >
          Add exception
        </AddButton>
      </Part>
      <Part
        title="Arguments"
        description="A call must meet every rule. Nobody can approve one that does not."
      >
        {rules.map((rule, index) => (
          <RuleFields
            key={rule.key}
            label={`Rule ${index + 1}`}
            rule={rule}
            providers={providers}
            onChange={(changed) => edit({ rules: rules.with(index, { ...rule, ...changed }) })}
            onRemove={() => edit({ rules: rules.toSpliced(index, 1) })}
          />
        ))}
        <AddButton
          onClick={() => edit({ rules: [...rules, { ...NEW_RULE, key: nextKey(rules) }] })}
        >
          Add rule
        </AddButton>
      </Part>
      <Part title="Credentials" description="To the agent, the others do not exist.">
        <CredentialChoices
          accounts={view.accounts}
          chosen={draft.credentials}
          onChange={(credentials) => edit({ credentials })}
        />
      </Part>
      <div className="grid gap-3 p-4">
        {isBehind ? (
          <ChangedElsewhere onLoad={loadTheirs} onReplace={() => save(view.revision)} />
        ) : (
          <Alert>{problem ?? change.error?.message}</Alert>
        )}
        <div className="flex items-center gap-3">
          <Button type="submit" disabled={change.isPending}>
            Save policy
          </Button>
          <p
            role="status"
            className={cn("text-xs", hasChanges ? "text-muted-foreground" : "text-success")}
          >
            {hasChanges
              ? "Unsaved changes"
              : change.isSuccess && "Saved. It applies from the next call."}
          </p>
        </div>
      </div>
    </form>
  );
}

function Part(props: { title: string; description: string; children: ReactNode }): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-x-8 gap-y-3 p-4 lg:grid-cols-[13rem_minmax(0,1fr)]">
      <div>
        <h3 className="font-semibold">{props.title}</h3>
        <p className="text-muted-foreground text-xs">{props.description}</p>
      </div>
      <div className="grid grid-cols-1 content-start gap-2">{props.children}</div>
    </section>
  );
}

function AddButton(props: { onClick(): void; children: ReactNode }): ReactNode {
  return (
    <Button variant="outline" size="small" className="justify-self-start" onClick={props.onClick}>
      <Plus />
      {props.children}
    </Button>
  );
}
