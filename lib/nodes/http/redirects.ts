import { PatchbayError } from "@/lib/infra/errors";
import type { OutboundRequest, OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import { headerText } from "./header-text";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HARMLESS_HEADERS = ["accept", "accept-encoding", "accept-language", "user-agent"];

type Sender = Pick<CallContext, "network" | "credential" | "scrub">;

export interface Arrival {
  response: OutboundResponse;
  /** Who answered, if a redirect left the first origin. */
  foreignHost: string | undefined;
}

/**
 * Sends a request and follows its redirects. The credential signs each hop until the first one that
 * leaves the origin. From there on nothing of ours is sent, and every address is checked.
 */
export async function sendFollowingRedirects(
  context: Sender,
  first: OutboundRequest,
  beforeRedirect?: (url: URL) => void,
): Promise<Arrival> {
  let request = first;
  let atHome = true;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await context.network.send(atHome ? await signed(context, request) : request);
    const url = redirectTarget(request, response);
    if (!url) return { response, foreignHost: atHome ? undefined : request.url.host };

    beforeRedirect?.(url);
    atHome &&= url.origin === first.url.origin;
    request = atHome ? { ...request, url } : abroad(context, request, url);
  }
  throw new PatchbayError(
    "upstream_error",
    `${first.url.host} redirected more than ${MAX_REDIRECTS} times.`,
  );
}

async function signed({ credential }: Sender, request: OutboundRequest): Promise<OutboundRequest> {
  if (!credential) return request;
  const copy = { ...request, url: new URL(request.url), headers: { ...request.headers } };
  await credential.type.sign?.(copy, credential.data);
  return copy;
}

function redirectTarget(request: OutboundRequest, response: OutboundResponse): URL | undefined {
  const { location } = response.headers;
  if (!location || !REDIRECTS.includes(response.status)) return undefined;
  const url = URL.parse(headerText(String(location)), request.url.href);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  // Only a write has `onSend`. Even as a GET, its redirect may mean that it was carried out.
  const isRead = (request.method === "GET" || request.method === "HEAD") && !request.onSend;
  if (isRead) return url;

  // Only 307 and 308 ask for the same request again, and a body never goes to another origin.
  return response.status >= 307 && url.origin === request.url.origin ? url : undefined;
}

function abroad(context: Sender, request: OutboundRequest, url: URL): OutboundRequest {
  // A redirect that keeps the path or the query would carry a key that was sent there.
  if (context.scrub(url.href) !== url.href) {
    throw new PatchbayError(
      "forbidden",
      `${request.url.host} redirected to ${url.origin} with the credential in the address, ` +
        "so the redirect was not followed.",
    );
  }
  const headers = Object.entries(request.headers).filter(([name]) =>
    HARMLESS_HEADERS.includes(name),
  );
  return {
    ...request,
    url,
    headers: Object.fromEntries(headers),
    body: undefined,
    addressedBy: request.addressedBy === "user" ? "user" : "account",
  };
}
