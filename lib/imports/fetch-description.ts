import { describeError, invalidArguments, PatchbayError } from "@/lib/infra/errors";
import type { Network } from "@/lib/infra/outbound/network";
import { describeSize } from "@/lib/infra/sizes";
import { sendFollowingRedirects } from "@/lib/nodes/http/redirects";
import { LIMITS } from "./openapi/limits";

const TIMEOUT_MS = 60_000;
const HEADERS = {
  accept: "application/json, application/yaml, */*",
  "accept-encoding": "identity",
};

/** Every address on the way passes the outbound guard. */
export async function fetchDescription(network: Network, address: string): Promise<string> {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw invalidArguments('"url" must start with https:// or http://, and hold no password.');
  }
  const { response } = await sendFollowingRedirects(
    { network, credential: undefined, scrub: (text) => text },
    {
      method: "GET",
      url,
      headers: HEADERS,
      addressedBy: "user",
      signal: AbortSignal.timeout(TIMEOUT_MS),
      maxReplyBytes: LIMITS.bytes,
    },
  ).catch((error) => {
    throw explain(error, url);
  });
  if (response.status !== 200) {
    throw new PatchbayError(
      "upstream_error",
      `${url.host} answered ${response.status}. Check the URL. If it needs signing in, download ` +
        "the description and import that.",
    );
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(response.body);
  } catch {
    throw invalidArguments(`What ${url.host} sent is not UTF-8 text.`);
  }
}

function explain(error: unknown, { host }: URL): PatchbayError {
  if (!(error instanceof PatchbayError)) {
    return new PatchbayError("upstream_error", `${host} did not answer: ${describeError(error)}`);
  }
  if (error.code !== "too_large") return error;
  const limit = describeSize(LIMITS.bytes);
  return new PatchbayError("too_large", `A description can be at most ${limit}.`);
}
