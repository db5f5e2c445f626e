import { PatchbayError } from "@/lib/infra/errors";
import { readJson } from "@/lib/infra/exact-json";
import { isJsonObject, type JsonObject } from "@/lib/infra/json";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import { excerptOf } from "@/lib/nodes/excerpt";
import { fileIn } from "@/lib/nodes/http/download";
import type { VendorFailure } from "@/lib/nodes/http/failure";
import { isText, replyText } from "@/lib/nodes/http/reply-text";
import { Page } from "@/lib/nodes/paging";
import type { Binding } from "./binding";
import { isJson } from "./media-types";
import { cursorTo, nextLink } from "./paging";

const TEXT_WINDOW = { maxLength: 30_000, howToReadOn: 'All of it is in "file".' };

/** A list's members are the items. Anything else is one item, which is always an object. */
export async function readReply(
  context: CallContext,
  { method, reply }: Binding,
  url: URL,
  response: OutboundResponse,
): Promise<JsonObject[] | Page<JsonObject>> {
  if (method === "HEAD" || (method === "OPTIONS" && response.body.length === 0)) {
    // A session cookie is as good as the credential that earned it.
    const { "set-cookie": _cookies, ...headers } = response.headers;
    return [{ status: response.status, headers }];
  }
  const items = await itemsOf(context, url, response);
  const next = nextLink(response.headers, url);
  if (reply !== "list") {
    // Without `limit` and `cursor` it cannot be a page, so its last item tells what follows.
    return next && items.length > 0
      ? items.with(-1, { nextPage: next.href, ...items.at(-1) })
      : items;
  }
  const cursor = next && cursorTo(next, url);
  const total = Number(response.headers["x-total-count"] ?? response.headers["x-total"]);
  const notes = [
    total > items.length && `The whole list has ${total} items.`,
    next && !cursor && `There is more, at ${next.href}`,
  ];
  return new Page(items, cursor, notes.filter(Boolean).join(" ") || undefined);
}

export function readFailure(context: CallContext, response: OutboundResponse): VendorFailure {
  const { status, headers } = response;
  const text = textOf(context, response) ?? "";
  const json = readJson(text);
  // JSON is written anew: without its indentation, and with no escape that could disguise a secret.
  const words =
    json === undefined ? (/<title>([^<]*)/i.exec(text)?.[1] ?? text) : JSON.stringify(json);
  if (status < 400) {
    const advice = "If the API has moved, import it again with its new address";
    // A 302 after a write may mean that it was carried out.
    const uncertain = status === 302;
    return { message: `a redirect to ${headers.location ?? "nowhere"}. ${advice}`, uncertain };
  }
  if (status === 401 && !context.credential) {
    const message = `${words} It wants a credential, which a person must add to Patchbay.`;
    return { message, code: "credential_required" };
  }

  const isSpent = status === 403 && headers["x-ratelimit-remaining"] === "0";
  return { message: words, code: isSpent ? "rate_limited" : undefined };
}

async function itemsOf(
  context: CallContext,
  url: URL,
  response: OutboundResponse,
): Promise<JsonObject[]> {
  const { status, headers, body, stream } = response;
  if (status === 204 || (!stream && body.length === 0)) {
    stream?.destroy();
    return [{ status, ...(headers.location && { location: headers.location }) }];
  }
  const text = stream ? undefined : textOf(context, response);
  if (text === undefined) return [await save(context, response, url)];

  const type = String(headers["content-type"] ?? "");
  // Servers mislabel JSON, but text that only reads like a number is still text.
  const json = isJson(type) || /^\s*[[{]/.test(text) ? readJson(text) : undefined;
  if (json !== undefined) {
    return [json].flat().map((value) => (isJsonObject(value) ? value : { value }));
  }
  const scrubbed = context.scrub(text);
  const excerpt = excerptOf(scrubbed, TEXT_WINDOW);
  if (!excerpt.cut) return [{ text: excerpt.text }];
  return [
    { ...excerpt, ...(await save(context, { ...response, body: Buffer.from(scrubbed) }, url)) },
  ];
}

async function save(
  context: CallContext,
  response: OutboundResponse,
  url: URL,
): Promise<JsonObject> {
  try {
    const size = response.stream ? {} : { size: response.body.length };
    return await context.files.save({ ...fileIn(response, url), ...size });
  } catch (error) {
    if (context.readOnly || !(error instanceof PatchbayError)) throw error;
    // The request was carried out, and a failure would invite sending it again.
    return { status: response.status, cut: `The reply could not be saved. ${error.message}` };
  }
}

function textOf({ scrub }: CallContext, response: OutboundResponse): string | undefined {
  const type = String(response.headers["content-type"] ?? "");
  return type === "" || isText(type) ? replyText(response, scrub) : undefined;
}
