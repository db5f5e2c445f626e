import type { Callers } from "@/lib/access/callers";
import { Scrubber } from "@/lib/credentials/scrubber";
import type { Vault } from "@/lib/credentials/vault";
import type { Coordination } from "@/lib/infra/coordination/coordination";
import type { Database, TriggerRow } from "@/lib/infra/database/database";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { ID_PATTERN } from "@/lib/infra/ids";
import { errorHeaders, httpStatusOf, readableError } from "@/lib/infra/inbound/error-reply";
import {
  type Handler,
  type Incoming,
  jsonReply,
  type Reply,
  readLimitedBody,
} from "@/lib/infra/inbound/exchange";
import type { JsonObject } from "@/lib/infra/json";
import type { Log } from "@/lib/infra/log";
import type { Webhook, WebhookEvent, WebhookReading, WebhookRequest } from "@/lib/nodes/webhook";
import { unverified } from "@/lib/nodes/webhook-proofs";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import type { Workflows } from "@/lib/workflows/workflows";
import { admitDelivery } from "./allowance";
import { type Note, noteDeliveries, noteUnverified } from "./deliveries";
import { isEcho } from "./echoes";
import { findHolder } from "./holder";
import type { Kinds } from "./kinds";
import { readPayload } from "./payload";
import { openSettings, secretNames, whyIncomplete } from "./settings";

export const HOOK_PATH = new RegExp(`^/hooks/(${ID_PATTERN})/?$`, "i");
const DELIVERIES_A_MINUTE = 1200;
const REFUSAL_NOTED_EVERY_MS = 5000;
const ECHO = "A run of this workflow caused it.";

interface Dependencies {
  database: Database;
  vault: Vault;
  log: Log;
  callers: Callers;
  workflows: Workflows;
  runStarter: RunStarter;
  kinds: Kinds;
  coordination: Pick<Coordination, "rateLimiter">;
}

interface Hook {
  row: TriggerRow;
  webhook: Webhook;
  settings: JsonObject;
}

/** Every webhook's URL. The trigger's row alone says how a request is verified. */
export function createWebhookEndpoint(deps: Dependencies): Handler {
  const { database, vault, log, runStarter, kinds } = deps;
  const deliveries = deps.coordination.rateLimiter("deliveries", DELIVERIES_A_MINUTE, 60_000);
  const refusalNotes = deps.coordination.rateLimiter("refusals", 1, REFUSAL_NOTED_EVERY_MS);

  async function serve(incoming: Incoming): Promise<Reply> {
    const hook = await findHook(incoming.path);
    const { row, webhook, settings } = hook;
    const isChallenge = incoming.method === "GET" && webhook.answerChallenge;
    if (!isChallenge && incoming.method !== "POST") {
      const body = { code: "method_not_allowed", detail: "This URL takes a POST." };
      return jsonReply(405, body, { allow: "POST" });
    }

    let isVerified = false;
    try {
      const query = new URLSearchParams(incoming.query);
      const challenge = isChallenge ? webhook.answerChallenge?.(query, settings) : undefined;
      const request = challenge === undefined && (await verify(hook, incoming, query));
      isVerified = true;
      // Counted only now, so that a stranger cannot use up the real sender's share.
      const wait = await deliveries.consume(row.id);
      if (wait > 0) {
        const message = `The trigger takes ${DELIVERIES_A_MINUTE} deliveries a minute.`;
        throw new PatchbayError("rate_limited", message, wait);
      }
      if (request) return await deliver(hook, request);
      await note(row, [{ outcome: "handshake" }]);
      const headers = { "content-type": "text/plain", "x-content-type-options": "nosniff" };
      return { status: 200, headers, body: challenge };
    } catch (error) {
      if (error instanceof PatchbayError) await noteRefusal(row, error, isVerified);
      throw error;
    }
  }

  async function findHook(path: string): Promise<Hook> {
    const id = HOOK_PATH.exec(path)?.[1]?.toLowerCase();
    const row = id && (await database.trigger.findUnique({ where: { id } }));
    const webhook = row && kinds.get(row.kind).webhook;
    if (!webhook) throw new PatchbayError("not_found", "No webhook has this URL.");
    return { row, webhook, settings: openSettings(vault, row) };
  }

  async function verify(
    { webhook, settings }: Hook,
    incoming: Incoming,
    query: URLSearchParams,
  ): Promise<WebhookRequest> {
    const incomplete = whyIncomplete(webhook, settings);
    if (incomplete) throw unverified(incomplete);
    const request = { header: incoming.header, query, body: await readLimitedBody(incoming) };
    webhook.verify(request, settings);
    return request;
  }

  /** It answers only once the runs are stored. What it refuses, a vendor sends again. */
  async function deliver(hook: Hook, request: WebhookRequest): Promise<Reply> {
    const { events, reply } = await read(hook, request);
    const notes =
      events.length > 0 ? await start(hook, events) : [{ outcome: "handshake" as const }];
    await note(hook.row, notes);
    if (reply === null) return { status: 200, headers: {} };
    return jsonReply(200, reply ?? { deliveries: notes });
  }

  async function read(hook: Hook, request: WebhookRequest): Promise<WebhookReading> {
    const { webhook, settings } = hook;
    const payload = await readPayload(request.body, request.header("content-type"));
    try {
      return webhook.read(payload, settings, request);
    } catch (error) {
      if (error instanceof PatchbayError) throw error;
      log.warn({ err: error, trigger: hook.row.id }, "A verified delivery could not be read");
      throw invalidArguments(`The body is not what ${webhook.name} sends.`);
    }
  }

  async function start({ row, webhook, settings }: Hook, given: WebhookEvent[]): Promise<Note[]> {
    const standing = await findHolder(deps, row);
    if (!("holder" in standing)) throw new PatchbayError("forbidden", "The trigger is off.");

    const scrubber = new Scrubber(secretNames(webhook).map((name) => String(settings[name])));
    const events: WebhookEvent[] = [];
    for (const event of given) {
      const ignored = whyIgnored(event, settings) || ((await isEcho(database, row, event)) && ECHO);
      events.push({ ...event, ignored });
    }
    const wanted = events.filter(({ ignored }) => !ignored).map(({ items }) => items);
    await admitDelivery(database, row, wanted);

    const notes: Note[] = [];
    for (const { id, kind: event, items, ignored } of events) {
      if (ignored) {
        notes.push({ outcome: "ignored", event, reason: ignored });
        continue;
      }
      const run = await runStarter.start({
        workflowId: row.workflowId,
        starter: standing.holder,
        source: row.kind,
        triggerId: row.id,
        items: scrubber.value(items) as JsonObject[],
        uniqueKey: id && `${row.id} ${id}`,
        unattended: true,
      });
      notes.push({ outcome: run.isDuplicate ? "duplicate" : "started", event, runId: run.id });
    }
    return notes;
  }

  /** The runs are stored by now, so a fault here must not make the sender repeat them. */
  async function note({ id }: TriggerRow, notes: Note[]): Promise<void> {
    await noteDeliveries(database, id, notes).catch((error) => {
      log.error({ err: error, trigger: id }, "A delivery could not be added to the log");
    });
  }

  /** Strangers and floods are noted now and then, and not for each request. */
  async function noteRefusal(row: TriggerRow, error: PatchbayError, isVerified: boolean) {
    const reason = error.message;
    if (isVerified && error.code !== "rate_limited") {
      await note(row, [{ outcome: "refused", reason }]);
    } else if ((await refusalNotes.consume(row.id)) === 0) {
      await noteUnverified(database, row.id, reason);
    }
  }

  return (incoming) =>
    serve(incoming).catch((thrown) => {
      const error = readableError(thrown, incoming, log);
      const body = { code: error.code, detail: error.message };
      return jsonReply(httpStatusOf(error), body, errorHeaders(error, incoming));
    });
}

/** A chosen name also stands for those below it, as issues does for issues.opened. */
function whyIgnored({ kind, ignored }: WebhookEvent, settings: JsonObject): string | false {
  const chosen = (settings.events ?? []) as string[];
  const isChosen = chosen.some((name) => `${kind}.`.startsWith(`${name.toLowerCase()}.`));
  return ignored || (chosen.length > 0 && !isChosen && "It is not one of the chosen events.");
}
