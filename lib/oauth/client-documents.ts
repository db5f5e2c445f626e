import type { Network } from "@/lib/infra/outbound/network";
import { toResponse } from "@/lib/infra/outbound/to-response";

export const MAX_DOCUMENT_BYTES = 16 * 1024;

/** Hosted clients give the token endpoint ten seconds, in which it may need two documents. */
const TIMEOUT_MS = 3000;

/** Fetches a client's metadata document or its keys. A stranger chose the address. */
export async function fetchClientDocument(network: Network, address: string): Promise<Response> {
  const reply = await network.send({
    method: "GET",
    url: new URL(address),
    headers: { accept: "application/json" },
    addressedBy: "user",
    signal: AbortSignal.timeout(TIMEOUT_MS),
    maxReplyBytes: MAX_DOCUMENT_BYTES,
  });
  if (reply.status !== 200) throw new Error(`it answered ${reply.status}, not 200`);
  return toResponse(reply, new TextDecoder().decode(reply.body));
}
