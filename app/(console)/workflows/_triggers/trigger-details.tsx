import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { IfPermitted } from "@/app/_ui/caller";
import { ConfirmDelete } from "@/app/_ui/confirm-delete";
import { CodeBlock } from "@/app/_ui/copy";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useChange } from "@/app/_ui/rest";
import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { Schedule } from "@/lib/workflows/triggers/schedule";
import type { TriggerWithSecret } from "@/lib/workflows/triggers/trigger-view";
import { Deliveries } from "./deliveries";
import { RegisterButton } from "./register-button";
import { NextTimes, ScheduleDialog } from "./schedule-dialog";
import { SettingsDialog } from "./settings-dialog";
import type { Shown } from "./use-triggers";

const OVERTAKEN = new Error(
  "Not saved: someone has changed these settings since you opened them. Close this to see theirs.",
);

interface Props extends Shown {
  isOpen: boolean;
  firstSecret?: string | null;
  onChanged(): void;
}

/** The inside of a schedule's or a webhook's card. */
export function TriggerDetails({
  trigger,
  kind,
  isOpen,
  firstSecret,
  onChanged,
}: Props): ReactNode {
  const { url, schedule, enabled, enabledBy } = trigger;
  const path = `/triggers/${trigger.id}`;
  const [asking, setAsking] = useState<"settings" | "secret">();
  const [baseRevision, setBaseRevision] = useState(trigger.revision);
  // Undefined until the secret has been replaced, and null if by one that the person typed.
  const [laterSecret, setSecret] = useState<string | null>();
  const secret = laterSecret === undefined ? firstSecret : laterSecret;
  const update = useChange("PATCH", path);
  const renewal = useChange<TriggerWithSecret>("POST", `${path}/secret`);
  const generated = kind.generatedSecret ?? "";
  const secretName = (kind.settingsSchema as JsonSchema).properties?.[generated]?.title;

  function close(): void {
    update.reset();
    renewal.reset();
    setAsking(undefined);
  }

  function edit(): void {
    setBaseRevision(trigger.revision);
    setAsking("settings");
  }

  function save(settings: JsonObject): void {
    const onSuccess = (): void => {
      if (settings[generated]) setSecret(null);
      onChanged();
      close();
    };
    update.mutate({ settings, baseRevision }, { onSuccess });
  }

  function renew(): void {
    const onSuccess = (renewed: TriggerWithSecret): void => {
      setSecret(renewed.secret);
      close();
    };
    renewal.mutate(undefined, { onSuccess });
  }

  const error = update.error && trigger.revision !== baseRevision ? OVERTAKEN : update.error;
  const editing = {
    change: { ...update, error },
    onSubmit: save,
    onClose: close,
  };
  return (
    <>
      {url && (
        <Part title="URL">
          <CodeBlock text={url} label="URL" />
          {kind.id !== "webhook" && !url.startsWith("https:") && (
            <p className="text-warning text-xs">
              {kind.name} needs a public HTTPS address. Set PATCHBAY_URL to one.
            </p>
          )}
        </Part>
      )}
      {secretName && (
        <Part title={secretName}>
          {secret && <CodeBlock text={secret} label={secretName.toLowerCase()} />}
          <p className="text-muted-foreground text-xs">
            {secret ? "Copy it now: it is not shown again." : "Set, and not shown again."}
          </p>
        </Part>
      )}
      {kind.setup.length > 0 && (
        <Part title="How to set it up">
          <ol className="wrap-anywhere grid list-decimal gap-1 pl-4 text-muted-foreground text-xs">
            {kind.setup.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        </Part>
      )}
      {schedule && enabled && (
        <Part title="Next times">
          <NextTimes times={schedule.nextTimes} timeZone={String(trigger.settings.timeZone)} />
        </Part>
      )}
      <IfPermitted to="build workflows">
        <div className="flex flex-wrap gap-2">
          {kind.registersWith && <RegisterButton trigger={trigger} kind={kind} />}
          <Button
            variant={trigger.missing.length > 0 ? "primary" : "outline"}
            size="small"
            onClick={edit}
          >
            Settings
          </Button>
          {secretName && (
            <Button variant="outline" size="small" onClick={() => setAsking("secret")}>
              New {secretName.toLowerCase()}
            </Button>
          )}
          <ConfirmDelete
            verb="Delete"
            name={`${kind.name} trigger`}
            consequence={`${url ? "Its URL stops working." : "It fires no more."} Its runs are kept.`}
            path={path}
          />
        </div>
      </IfPermitted>
      {enabledBy && (
        <p className="wrap-anywhere text-muted-foreground text-xs">
          Its runs can do no more than {enabledBy.name} may.
        </p>
      )}
      <Part title={url ? "Last deliveries" : "Last runs"}>
        {isOpen && <Deliveries triggerId={trigger.id} />}
      </Part>

      {asking === "settings" &&
        (schedule ? (
          <ScheduleDialog {...editing} initial={trigger.settings as Schedule} />
        ) : (
          <SettingsDialog {...editing} trigger={trigger} kind={kind} />
        ))}
      {asking === "secret" && (
        <FormDialog
          title={`Replace the ${secretName?.toLowerCase()}?`}
          description="The old one stops working at once, so the sender needs the new one."
          submitLabel="Replace"
          isDestructive
          change={renewal}
          onSubmit={renew}
          onClose={close}
        />
      )}
    </>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <h3 className="font-medium text-xs">{title}</h3>
      {children}
    </div>
  );
}
