import { describeError } from "@/lib/infra/errors";
import type { Network } from "./network";
import { toResponse } from "./to-response";

const TIMEOUT_MS = 15_000;

export type VendorFetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The network in the shape of `fetch`, for a library's requests to addresses that no user chose. */
export function createVendorFetch(network: Network): VendorFetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const url = new URL(request.url);
    // Vendors are told that Patchbay is asking, and not which library.
    request.headers.delete("user-agent");
    return network
      .send({
        method: request.method,
        url,
        headers: Object.fromEntries(request.headers),
        body: (await request.text()) || undefined,
        addressedBy: "vendor",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      .then(toResponse, (error) => {
        throw new Error(`${url.origin} did not answer: ${describeError(error)}`);
      });
  };
}
