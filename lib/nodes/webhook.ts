import Type, { type Static, type TObject, type TSchema } from "typebox";
import type { JsonObject } from "@/lib/infra/json";
import { identifier } from "./fields";
import type { JsonSchema } from "./json-schema";
import type { ToolNode } from "./provider";

export interface WebhookRequest {
  /** Takes the name in lower case. */
  header(name: string): string | null;
  query: URLSearchParams;
  /** The bytes as they came, which are what a sender signs. */
  body: Uint8Array;
}

/** One thing that happened. It starts one run. */
export interface WebhookEvent<Item = unknown> {
  /** The same each time that the sender repeats it. Without one, no repeat is recognized. */
  id?: string;
  /** What the `events` setting chooses by. */
  kind?: string;
  items: Item[];
  /** Why it starts no run, if it must not. */
  ignored?: string | false;
  /** How history shows a call that caused it: by its tool, and by texts in its output's JSON. */
  cause?: { tool: string; outputHolds: string[] };
}

export interface WebhookReading<Item = unknown> {
  /** None for a handshake. */
  events: WebhookEvent<Item>[];
  /** For a sender that reads the answer. Null is an empty one. */
  reply?: JsonObject | null;
}

interface Behaviour<Settings, Payload, Item> {
  /** The provider's. */
  id: string;
  name: string;
  description: string;
  /** What to do at the sender, a step each. */
  setup: string[];
  /** The secret setting that Patchbay makes up, unless one is given. */
  generatedSecret?: string;
  /**
   * For a vendor that is told the address through its API. Both take `url`, and leave any other
   * webhook alone. `add` also takes `secretToken`, and `replace` to take the other's place.
   */
  register?: { add: ToolNode; remove: ToolNode };
  /** Answers a GET with text, for a vendor that checks the address so. */
  answerChallenge?(query: URLSearchParams, settings: Settings): string;
  /** Throws unless the request is from the sender. Nothing parses the body before it has passed. */
  verify(request: WebhookRequest, settings: Settings): void;
  /** `payload` is the body's JSON, a form's fields, or else `{ text }`. */
  read(payload: Payload, settings: Settings, request: WebhookRequest): WebhookReading<Item>;
}

export interface Webhook extends Behaviour<JsonObject, unknown, unknown> {
  /** Its `secret` fields are never shown again. */
  settings: JsonSchema;
  /** The schema of one item. */
  item: JsonSchema;
}

export function defineWebhook<Settings extends TObject, Item extends TSchema, Payload>(
  definition: Behaviour<Static<Settings>, Payload, Static<Item>> & {
    settings: Settings;
    item: Item;
  },
): Webhook {
  return definition as Webhook;
}

/** The `events` setting, which the endpoint applies. */
export function eventsField(examples: string) {
  return Type.Optional(
    Type.Array(identifier({ title: "Event", maxLength: 100 }), {
      title: "Events",
      description: `Only these start a run, such as ${examples}. Leave it empty for all.`,
      maxItems: 100,
    }),
  );
}

export const includeBotsField = Type.Boolean({
  title: "Include bots",
  description: "Let what bots do start a run. A workflow that answers them may then never stop.",
  default: false,
});

export const FROM_A_BOT = "It came from a bot.";
