import Type, { type Static } from "typebox";
import type { TriggerRow } from "@/lib/infra/database/database";
import type { JsonObject } from "@/lib/infra/json";
import { nullable } from "@/lib/infra/nullable";
import { revisionField, revisionOf } from "@/lib/infra/revision";
import { jsonObject } from "@/lib/workflows/definition";
import { actorSchema } from "@/lib/workflows/runs/run-view";
import { workflowSummarySchema } from "@/lib/workflows/workflow-view";
import type { Kind } from "./kinds";
import { inWords, previewSchedule, previewSchema, type Schedule } from "./schedule";
import { missingSettings, secretNames } from "./settings";

export const triggerSchema = Type.Object({
  id: Type.String(),
  workflowId: Type.String(),
  kind: Type.String({ description: "manual, api, schedule, webhook or a provider's id." }),
  enabled: Type.Boolean(),
  offReason: nullable(Type.String({ description: "Why it is off, unless someone chose that." })),
  enabledBy: nullable(actorSchema),
  settings: jsonObject("Without their secrets."),
  revision: revisionField,
  missing: Type.Array(Type.String(), { description: "The settings that it still needs." }),
  url: nullable(Type.String({ description: "Where a webhook is sent." })),
  schedule: nullable(previewSchema),
});

export const triggerWithSecretSchema = Type.Object({
  ...triggerSchema.properties,
  secret: nullable(Type.String({ description: "The one that was made up. It is shown once." })),
});

export const listedWorkflowSchema = Type.Object({
  ...workflowSummarySchema.properties,
  triggers: Type.Array(
    Type.Object({
      id: Type.String(),
      kind: Type.String(),
      enabled: Type.Boolean(),
      label: Type.String({ description: "A schedule in words, or the kind of a webhook." }),
    }),
    { description: "Its schedules and webhooks." },
  ),
});

export type ListedWorkflow = Static<typeof listedWorkflowSchema>;
export type TriggerView = Static<typeof triggerSchema>;
export type TriggerWithSecret = Static<typeof triggerWithSecretSchema>;

export function hookUrl(publicUrl: string, id: string): string {
  return `${publicUrl}/hooks/${id}`;
}

export function holderOf({
  holderKind,
  holderId,
  holderName,
}: TriggerRow): TriggerView["enabledBy"] {
  if (!holderKind || !holderId) return null;
  return { kind: holderKind, id: holderId, name: holderName ?? "" };
}

export async function outlineTrigger(
  { id, enabled }: TriggerRow,
  kind: Kind,
  settings: JsonObject,
): Promise<ListedWorkflow["triggers"][number]> {
  const label =
    kind.id === "schedule"
      ? `${await inWords(settings as Schedule)} (${settings.timeZone})`
      : kind.name;
  return { id, kind: kind.id, enabled, label };
}

export async function viewTrigger(
  row: TriggerRow,
  kind: Kind,
  settings: JsonObject,
  publicUrl: string,
): Promise<TriggerView> {
  const { id, workflowId, enabled, offReason } = row;
  const shown = withoutSecrets(kind, settings);
  return {
    id,
    workflowId,
    kind: kind.id,
    enabled,
    offReason,
    enabledBy: enabled ? holderOf(row) : null,
    settings: shown,
    revision: revisionOf(shown),
    missing: missingSettings(kind, settings),
    url: kind.webhook ? hookUrl(publicUrl, id) : null,
    schedule: kind.id === "schedule" ? await previewSchedule(settings as Schedule) : null,
  };
}

function withoutSecrets(kind: Kind, settings: JsonObject): JsonObject {
  const secrets = secretNames(kind);
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !secrets.includes(name)));
}
