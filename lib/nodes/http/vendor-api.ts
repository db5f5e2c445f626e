import { isJsonObject, type JsonObject, parseJson } from "@/lib/infra/json";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import type { VendorFailure } from "./failure";
import { sendRequest } from "./send-request";

type Query = Record<string, string | number | boolean | undefined>;

/** A vendor's JSON API. `Reply` names the fields that the node reads; the output is checked later. */
export interface VendorApi {
  get<Reply>(path: string, query?: Query): Promise<Reply>;
  post<Reply>(path: string, body?: JsonObject): Promise<Reply>;
}

interface VendorApiDefinition {
  /** Ends with a slash. Paths are appended to it. */
  baseUrl: string;
  /** Sees every reply that is a JSON object, because some vendors report errors under status 200. */
  readFailure(body: JsonObject, status: number): VendorFailure | undefined;
}

const JSON_HEADERS = { "content-type": "application/json; charset=utf-8" };
const utf8 = new TextDecoder();

/** A provider's `connect`, for a vendor with a fixed address. */
export function vendorApi(definition: VendorApiDefinition): (context: CallContext) => VendorApi {
  const { baseUrl, readFailure } = definition;

  function read<Reply>(response: OutboundResponse): { value: Reply } | { failure: VendorFailure } {
    const { status } = response;
    const text = utf8.decode(response.body);
    const body = tryParse(text);
    const failure = isJsonObject(body) ? readFailure(body, status) : undefined;
    if (failure) return { failure };
    // "See Other" is how a server says that a POST was carried out.
    if (status === 303) return { failure: { message: text, uncertain: true } };
    if (status >= 300) return { failure: { message: text } };
    if (body === undefined && status !== 204) {
      return { failure: { message: "a reply that is not JSON", uncertain: true } };
    }
    return { value: body as Reply };
  }

  return (context) => ({
    get<Reply>(path: string, query: Query = {}) {
      const url = new URL(baseUrl + path);
      for (const [name, value] of Object.entries(query)) {
        if (value !== undefined) url.searchParams.set(name, String(value));
      }
      return sendRequest(context, {
        method: "GET",
        url,
        headers: {},
        addressedBy: "vendor",
        read: read<Reply>,
      });
    },
    post<Reply>(path: string, body: JsonObject = {}) {
      return sendRequest(context, {
        method: "POST",
        url: new URL(baseUrl + path),
        headers: JSON_HEADERS,
        body: JSON.stringify(body),
        addressedBy: "vendor",
        read: read<Reply>,
      });
    },
  });
}

function tryParse(text: string): unknown {
  try {
    return parseJson(text, "The reply");
  } catch {
    return undefined;
  }
}
