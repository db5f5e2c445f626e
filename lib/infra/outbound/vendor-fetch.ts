import { describeError } from "@/lib/infra/errors";
import { VERSION } from "@/lib/infra/version";
import type { Network } from "./network";

const TIMEOUT_MS = 15_000;

export type VendorFetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The network in the shape of `fetch`, for a library's requests to addresses that no user chose. */
export function createVendorFetch(network: Network): VendorFetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const url = new URL(request.url);
    const { status, headers, body } = await network
      .send({
        method: request.method,
        url,
        headers: { ...Object.fromEntries(request.headers), "user-agent": `Patchbay/${VERSION}` },
        body: (await request.text()) || undefined,
        addressedBy: "vendor",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      .catch((error) => {
        throw new Error(`${url.origin} did not answer: ${describeError(error)}`);
      });
    return new Response(body.length > 0 ? new Uint8Array(body) : null, {
      status,
      headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
    });
  };
}
