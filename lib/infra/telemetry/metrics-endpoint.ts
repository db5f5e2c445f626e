import { isSameSecret } from "@/lib/infra/digest";
import { type Handler, jsonReply } from "@/lib/infra/inbound/exchange";
import type { Metrics } from "./metrics";

const OFF = jsonReply(404, { status: "Metrics are off. PATCHBAY_METRICS_TOKEN turns them on." });
const REFUSED = jsonReply(
  401,
  { status: "Send PATCHBAY_METRICS_TOKEN as a bearer token." },
  { "www-authenticate": 'Bearer realm="Patchbay metrics"' },
);

export function createMetricsEndpoint(token?: string, metrics?: Metrics): Handler {
  if (!token || !metrics) return async () => OFF;
  const { registry } = metrics;

  return async (request) => {
    const [, given = ""] = /^Bearer +(.*)$/i.exec(request.header("authorization") ?? "") ?? [];
    if (!isSameSecret(given, token)) return REFUSED;
    const headers = { "content-type": registry.contentType, "cache-control": "no-store" };
    return { status: 200, headers, body: await registry.metrics() };
  };
}
