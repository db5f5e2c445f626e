import { Play } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/app/_ui/button";
import { useCaller } from "@/app/_ui/caller";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { Notice } from "@/app/_ui/notice";
import { useChange } from "@/app/_ui/rest";
import { SchemaForm } from "@/app/_ui/schema-form";
import { withoutCredentials } from "@/app/_ui/schema-form-layout";
import { can } from "@/lib/access/permissions";
import type { ToolView } from "@/lib/api/tool-views";
import type { CallResult } from "@/lib/calls/call";
import type { JsonObject } from "@/lib/infra/json";
import { type CredentialUse, runsWithoutCredential } from "@/lib/nodes/credential-use";
import { AccountPicker } from "./account-picker";
import { Declarations } from "./declarations";
import { DescribeIt } from "./describe-it";
import type { FormStart } from "./form-start";
import { RunResult } from "./run-result";
import { typedValues } from "./typed-values";

export interface Setting {
  /** Where a program runs the tool. */
  url: string;
  /** Where to add a credential and come back, if the tool takes any. */
  newCredentialHref?: string;
  credentialUse?: CredentialUse;
}

interface Props {
  tool: ToolView;
  setting: Setting;
  start: FormStart;
}

export function ToolRunner({ tool, setting, start }: Props): ReactNode {
  const { accounts } = tool;
  const { newCredentialHref, credentialUse } = setting;
  const isAccountOptional = runsWithoutCredential(credentialUse, accounts.length);
  const mayRun = can(useCaller(), "run tools");
  const run = useChange<CallResult>("POST", `/tools/${tool.name}`);
  const schema = useMemo(() => withoutCredentials(tool.inputSchema), [tool.inputSchema]);
  const [values, setValues] = useState(start.values);
  const [form, setForm] = useState({ key: 0, initial: start.values, written: {} });
  const [unconfirmed, setUnconfirmed] = useState<JsonObject>();

  const only = accounts.length === 1 && !isAccountOptional ? accounts[0] : undefined;
  const [chosen, choose] = useState(start.reference);
  const account = accounts.find(({ reference }) => reference === (chosen ?? only?.reference));
  const withAccount = (fields: JsonObject): JsonObject =>
    account ? { ...fields, credentials: { [account.type]: account.reference } } : fields;
  const submit = tool.effect === "destructive" ? setUnconfirmed : run.mutate;
  const typed = typedValues(schema, values, form.written);
  function fillIn(written: JsonObject): void {
    const initial = { ...written, ...typed };
    setValues(initial);
    setForm({ key: form.key + 1, initial, written });
  }
  const dismiss = (): void => setUnconfirmed(undefined);

  return (
    <>
      <Notice>{start.notes.join(" ")}</Notice>
      {mayRun && newCredentialHref && !isAccountOptional && accounts.length === 0 && (
        <Notice>
          This tool needs a credential.{" "}
          <Link href={newCredentialHref} className="link">
            Add one
          </Link>{" "}
          before you fill in the form.
        </Notice>
      )}
      <div className="grid grid-cols-1 gap-8 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Section title="Arguments">
          {mayRun && tool.content && <DescribeIt tool={tool} given={typed} onWritten={fillIn} />}
          <SchemaForm
            key={form.key}
            schema={schema}
            initial={form.initial}
            onChange={setValues}
            onSubmit={(fields) => submit(withAccount(fields))}
          >
            {mayRun && newCredentialHref && (
              <AccountPicker
                accounts={accounts}
                newCredentialHref={newCredentialHref}
                isOptional={isAccountOptional}
                reference={account?.reference ?? ""}
                onChange={choose}
              />
            )}
            {mayRun ? (
              <Button type="submit" className="justify-self-start" disabled={run.isPending}>
                <Play />
                Run
              </Button>
            ) : (
              <Notice>Viewers cannot run tools. Ask an admin for the editor role.</Notice>
            )}
          </SchemaForm>
        </Section>
        <div className="grid grid-cols-1 content-start gap-8">
          {mayRun && <RunResult run={run} />}
          <Declarations tool={tool} url={setting.url} args={withAccount(values)} />
        </div>
      </div>
      {unconfirmed && (
        <Dialog
          title={`Run “${tool.title}”?`}
          description={`It can delete or overwrite data${account ? ` through “${account.name}”` : ""}, and Patchbay cannot undo that.`}
          onClose={dismiss}
        >
          <DialogActions onCancel={dismiss}>
            <Button
              variant="destructive"
              onClick={() => {
                run.mutate(unconfirmed);
                dismiss();
              }}
            >
              Run
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
