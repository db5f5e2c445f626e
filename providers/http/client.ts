import { type CallContext, type OutboundResponse, sendRequest } from "@/lib/nodes";
import { readBody } from "./body";
import { readHeaders } from "./headers";
import { parseUrl } from "./url";

interface Request {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface Response {
  status: number;
  headers: Record<string, string>;
  /** Scrubbed, so that it is safe to cut. Undefined if the body is not text. */
  text: string | undefined;
  bytes: number;
}

export function connect(context: CallContext): { send(request: Request): Promise<Response> } {
  function describe(response: OutboundResponse): Response {
    // A session cookie is as good as the credential that earned it.
    const { "set-cookie": _cookies, ...headers } = response.headers;
    return {
      status: response.status,
      headers: Object.fromEntries(
        Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]),
      ),
      text: readBody(response, context.scrub),
      bytes: response.body.length,
    };
  }

  return {
    async send({ method, url, headers, body }) {
      return sendRequest<Response>(context, {
        method,
        url: parseUrl(url, "url"),
        headers: { accept: "*/*", "accept-encoding": "identity", ...readHeaders(context, headers) },
        body,
        addressedBy: "user",
        read: (response) =>
          response.status < 400
            ? { value: describe(response) }
            : { failure: { message: readBody(response, context.scrub) ?? "" } },
      });
    },
  };
}
