import { setTimeout as sleep } from "node:timers/promises";
import { describeError, PatchbayError } from "@/lib/infra/errors";
import type { OutboundRequest, OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import { describeFailure, type VendorFailure } from "./failure";
import { type Arrival, sendFollowingRedirects } from "./redirects";

const MAX_ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 200;

export interface HttpRequest<Value>
  extends Pick<
    OutboundRequest,
    "method" | "url" | "headers" | "body" | "addressedBy" | "maxReplyBytes" | "streamsReply"
  > {
  /** It is sent without the call's credential. */
  anonymous?: boolean;
  /**
   * For a request that its method misdescribes. "none": nobody sees a change, as with a search or
   * with an upload that is not yet attached. "idempotent": it writes, but twice is the same as once.
   * "write": it writes, though it is a GET.
   */
  effect?: "none" | "idempotent" | "write";
  /** Throws to keep a redirect from being followed. */
  beforeRedirect?(url: URL): void;
  /** Tells success from failure, which a status alone does not do for every vendor. */
  read(response: OutboundResponse): { value: Value } | { failure: VendorFailure };
}

/**
 * Sends a request with the call's credential. It is repeated only if that is safe or the vendor
 * surely did not accept it, and only if the wait ends before the deadline. An OAuth token that
 * is turned down is refreshed once.
 */
export async function sendRequest<Value>(
  call: CallContext,
  request: HttpRequest<Value>,
): Promise<Value> {
  const context = request.anonymous ? withoutCredential(call) : call;
  refuseForeignOrigin(context, request);
  const { method, effect } = request;
  const isRead = effect ? effect === "none" : method === "GET" || method === "HEAD";
  const isWrite = !context.readOnly && !isRead;

  let mayRefresh = true;
  for (let attempt = 1; ; attempt++) {
    const { credential } = context;
    const outcome = await attemptOnce(context, request, isWrite);
    if ("value" in outcome) return outcome.value;

    const { error, repeatable, refusedToken } = outcome;
    if (refusedToken && credential && mayRefresh) {
      mayRefresh = false;
      const successor = await context.refreshCredential(credential);
      if (!successor) throw error;
      context.credential = successor;
      continue;
    }
    const waitMs = Math.max((error.retryAfterSeconds ?? 0) * 1000, backoff(attempt));
    const worthRepeating = repeatable && attempt < MAX_ATTEMPTS;
    if (!worthRepeating || performance.now() + waitMs >= context.deadline.at) throw error;
    await sleep(waitMs, undefined, { signal: context.signal });
  }
}

type Attempt<Value> =
  { value: Value } | { error: PatchbayError; repeatable: boolean; refusedToken?: boolean };

async function attemptOnce<Value>(
  context: CallContext,
  request: HttpRequest<Value>,
  isWrite: boolean,
): Promise<Attempt<Value>> {
  const { signal, writes } = context;
  const name = request.addressedBy === "vendor" ? context.vendor : request.url.host;
  const isSafeToRepeat = !isWrite || request.effect === "idempotent";

  let writeLeft = false;
  const noteWrite = (): void => {
    // A redirect sends the same write again.
    if (!writeLeft) writes.sent();
    writeLeft = true;
  };

  let arrival: Arrival;
  try {
    const first: OutboundRequest = {
      method: request.method,
      url: request.url,
      body: request.body,
      addressedBy: request.addressedBy,
      headers: request.headers,
      maxReplyBytes: request.maxReplyBytes,
      streamsReply: request.streamsReply,
      signal,
      onSend: isWrite ? noteWrite : undefined,
    };
    arrival = await sendFollowingRedirects(context, first, request.beforeRedirect);
  } catch (error) {
    if (error instanceof PatchbayError || signal.aborted) throw error;
    const message = `The connection to ${name} failed: ${describeError(error)}.`;
    const repeatable = isSafeToRepeat || !writeLeft;
    return { error: new PatchbayError("upstream_error", message), repeatable };
  }

  const { response, foreignHost } = arrival;
  const result = request.read(response);
  if ("value" in result) {
    if (isWrite) writes.accepted();
    return result;
  }
  // Another origin never saw the credential, so its 401 says nothing about it.
  const asSent = foreignHost ? withoutCredential(context) : context;
  const { error, uncertain } = describeFailure(
    asSent,
    foreignHost ?? name,
    response,
    result.failure,
  );
  if (uncertain) return { error, repeatable: isSafeToRepeat };
  if (isWrite) writes.refused();
  const refusedToken = error.code === "reconnect_required" && !foreignHost;
  return { error, repeatable: error.code === "rate_limited", refusedToken };
}

function withoutCredential(context: CallContext): CallContext {
  return { ...context, credential: undefined };
}

/** A vendor's address is in our code. Any other must be the credential's own. */
function refuseForeignOrigin({ credential }: CallContext, request: HttpRequest<unknown>): void {
  if (!credential || request.addressedBy === "vendor") return;
  const origin = credential.type.origin?.(credential.data);
  if (origin !== request.url.origin) {
    throw new PatchbayError(
      "forbidden",
      `This credential may be sent only to ${origin}, not to ${request.url.origin}.`,
    );
  }
}

/** With jitter, so that calls which failed together do not return together. */
function backoff(attempt: number): number {
  return FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
}
