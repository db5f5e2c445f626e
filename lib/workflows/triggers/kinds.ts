import Type, { type Static } from "typebox";
import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { nullable } from "@/lib/infra/nullable";
import { type JsonSchema, publishInput } from "@/lib/nodes/json-schema";
import type { Webhook } from "@/lib/nodes/webhook";
import { jsonObject } from "@/lib/workflows/definition";
import { genericWebhook } from "./generic-webhook";
import { scheduleItem, scheduleSettings } from "./schedule";
import { isStandard } from "./standard-triggers";

export interface Kind {
  id: string;
  name: string;
  description: string;
  settings: JsonSchema;
  item: JsonSchema;
  webhook?: Webhook;
}

export const kindSchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  description: Type.String(),
  isStandard: Type.Boolean({ description: "Every workflow has exactly one of it." }),
  setup: Type.Array(Type.String(), { description: "What to do at the sender, a step each." }),
  settingsSchema: jsonObject("The JSON Schema of its settings."),
  itemSchema: jsonObject("The JSON Schema of what {{trigger}} reads."),
  generatedSecret: nullable(Type.String({ description: "The setting that Patchbay makes up." })),
  registersWith: nullable(
    Type.String({ description: "The type of credential that can give the vendor the URL." }),
  ),
});

export type KindView = Static<typeof kindSchema>;

const givenByCaller = { settings: Type.Object({}), item: Type.Object({}) };

const OWN_KINDS: Kind[] = [
  { id: "manual", name: "Manual", description: "A person, in the console.", ...givenByCaller },
  {
    id: "api",
    name: "API key",
    description:
      "A key or an app with the workflows:trigger scope. To stop a published tool, unpublish it.",
    ...givenByCaller,
  },
  {
    id: "schedule",
    name: "Schedule",
    description: "At set times, in a time zone.",
    settings: scheduleSettings as JsonSchema,
    item: scheduleItem as JsonSchema,
  },
];

/** The ways in which a run can be started. */
export class Kinds {
  private readonly all: Kind[];

  constructor(vendorWebhooks: Webhook[]) {
    const webhooks = [genericWebhook, ...vendorWebhooks];
    this.all = [...OWN_KINDS, ...webhooks.map((webhook) => ({ ...webhook, webhook }))];
  }

  get(id: string): Kind {
    const kind = this.all.find((each) => each.id === id.toLowerCase());
    if (kind) return kind;
    const known = this.all.map((each) => each.id).join(", ");
    throw new PatchbayError("invalid_arguments", `"kind" must be one of: ${known}.`);
  }

  list(): KindView[] {
    return this.all.map(({ id, name, description, settings, item, webhook }) => ({
      id,
      name,
      description,
      isStandard: isStandard(id),
      setup: webhook?.setup ?? [],
      settingsSchema: publishInput(settings) as JsonObject,
      itemSchema: item as JsonObject,
      generatedSecret: webhook?.generatedSecret ?? null,
      registersWith: webhook?.register?.add.provider.credentials[0]?.id ?? null,
    }));
  }
}
