import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type JsonObject, tryParseJson } from "@/lib/infra/json";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import type { StoredFile } from "@/lib/nodes/files";
import { fileIn } from "./download";
import type { VendorFailure } from "./failure";
import { type Fields, Payload, toParameters } from "./payload";
import { type HttpRequest, sendRequest } from "./send-request";

/**
 * A path under the base URL, or a whole address. The credential goes only to the vendor's own
 * origins. Any other address, such as a link in a reply, is checked and gets no credential.
 */
type Target = string | URL;

/** A `Payload` is sent as it is, and any other object as JSON. */
type Body = object;

export interface RequestOptions extends Pick<HttpRequest<unknown>, "effect" | "maxReplyBytes"> {
  query?: Fields;
  /** With names in lower case. */
  headers?: Record<string, string>;
}

interface AnyRequest extends RequestOptions {
  method?: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  body?: Body;
}

export interface WholeReply<Json> {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  /** Undefined if the reply is empty or is not JSON. */
  json: Json | undefined;
}

/** A vendor's JSON API. `Reply` names the fields that the node reads; the output is checked later. */
export interface VendorApi {
  get<Reply>(target: Target, query?: Fields, options?: RequestOptions): Promise<Reply>;
  post<Reply>(target: Target, body?: Body, options?: RequestOptions): Promise<Reply>;
  put<Reply>(target: Target, body: Body, options?: RequestOptions): Promise<Reply>;
  patch<Reply>(target: Target, body: Body, options?: RequestOptions): Promise<Reply>;
  /** For a reply whose headers matter, or that need not be JSON. `accept` lists further statuses. */
  send<Json>(
    target: Target,
    request: AnyRequest & { accept?: number[] },
  ): Promise<WholeReply<Json>>;
  /** Streams the reply into a stored file. What is not given is taken from the reply. */
  download(
    target: Target,
    request?: AnyRequest & { name?: string; mediaType?: string },
  ): Promise<StoredFile>;
}

interface VendorApiDefinition {
  /**
   * Ends with a slash. Paths are appended to it. If it can lead outside `origins`, the credential's
   * type must state that `origin`.
   */
  baseUrl: string | ((context: CallContext) => string);
  /** The vendor's own origins, beside that of a fixed `baseUrl`. */
  origins?: string[];
  /** Sent wherever the credential is. With names in lower case. */
  headers?: Record<string, string>;
  /** Sees every reply that is a JSON object, because some vendors report errors under status 200. */
  readFailure(
    body: JsonObject,
    status: number,
    headers: IncomingHttpHeaders,
  ): VendorFailure | undefined;
}

type Reading<Value> = { value: Value } | { failure: VendorFailure };

const utf8 = new TextDecoder();

/** A provider's `connect`, for a vendor that speaks HTTP. */
export function vendorApi(definition: VendorApiDefinition): (context: CallContext) => VendorApi {
  const { baseUrl, origins = [] } = definition;
  const isFixed = typeof baseUrl === "string";
  const vendorOrigins = isFixed ? [new URL(baseUrl).origin, ...origins] : origins;
  return (context) => {
    const base = isFixed ? baseUrl : baseUrl(context);
    return new Client(context, definition, base, vendorOrigins);
  };
}

class Client implements VendorApi {
  constructor(
    private readonly context: CallContext,
    private readonly vendor: VendorApiDefinition,
    private readonly baseUrl: string,
    private readonly vendorOrigins: string[],
  ) {}

  get<Reply>(target: Target, query?: Fields, options?: RequestOptions): Promise<Reply> {
    return this.json(target, { query, ...options });
  }

  post<Reply>(target: Target, body: Body = {}, options?: RequestOptions): Promise<Reply> {
    return this.json(target, { method: "POST", body, ...options });
  }

  put<Reply>(target: Target, body: Body, options?: RequestOptions): Promise<Reply> {
    return this.json(target, { method: "PUT", body, ...options });
  }

  patch<Reply>(target: Target, body: Body, options?: RequestOptions): Promise<Reply> {
    return this.json(target, { method: "PATCH", body, ...options });
  }

  send<Json>(
    target: Target,
    request: AnyRequest & { accept?: number[] },
  ): Promise<WholeReply<Json>> {
    return this.request(target, request, (response) => this.read<Json>(response, request.accept));
  }

  async download(
    target: Target,
    { name, mediaType, ...request }: Parameters<VendorApi["download"]>[1] = {},
  ): Promise<StoredFile> {
    const headers = { accept: "*/*", "accept-encoding": "identity", ...request.headers };
    const streamed = { ...request, headers, streamsReply: true };
    const response = await this.request(target, streamed, (response) => {
      const reading = response.stream ? undefined : this.read(response);
      return reading && "failure" in reading ? reading : { value: response };
    });
    const file = fileIn(response, this.urlOf(target));
    return this.context.files.save({
      ...file,
      name: name ?? file.name,
      mediaType: mediaType ?? file.mediaType,
    });
  }

  private json<Reply>(target: Target, request: AnyRequest): Promise<Reply> {
    return this.request(target, request, (response) => {
      const reading = this.read<Reply>(response);
      if ("failure" in reading) return reading;
      const { json, status } = reading.value;
      if (json !== undefined || status === 204) return { value: json as Reply };
      return { failure: { message: "a reply that is not JSON", uncertain: true } };
    });
  }

  private read<Json>(response: OutboundResponse, accept?: number[]): Reading<WholeReply<Json>> {
    const { status, headers } = response;
    const text = utf8.decode(response.body);
    const json = tryParseJson(text);
    const value = { status, headers, text, json: json as Json | undefined };
    if (accept?.includes(status)) return { value };

    // Some of Google's endpoints put their error in a list of one.
    const body = status >= 400 && Array.isArray(json) && json.length === 1 ? json[0] : json;
    const failure = isJsonObject(body) && this.vendor.readFailure(body, status, headers);
    if (failure) return { failure };
    // "See Other" is how a server says that a POST was carried out.
    if (status === 303) return { failure: { message: text, uncertain: true } };
    return status >= 300 ? { failure: { message: text } } : { value };
  }

  private request<Value>(
    target: Target,
    request: AnyRequest & { streamsReply?: boolean },
    read: (response: OutboundResponse) => Reading<Value>,
  ): Promise<Value> {
    const url = this.urlOf(target, request.query);
    const isVendors = this.vendorOrigins.includes(url.origin);
    const isHome = isVendors || url.origin === new URL(this.baseUrl).origin;
    const { body, headers } = encode(request.body);
    return sendRequest(this.context, {
      method: request.method ?? "GET",
      url,
      headers: Object.assign(headers, isHome && this.vendor.headers, request.headers),
      body,
      addressedBy: isVendors ? "vendor" : "account",
      anonymous: !isHome,
      effect: request.effect,
      maxReplyBytes: request.maxReplyBytes,
      streamsReply: request.streamsReply,
      read,
    });
  }

  private urlOf(target: Target, query?: Fields): URL {
    const url = new URL(typeof target === "string" ? this.baseUrl + target : target);
    const added = query && toParameters(query).toString();
    // Appended as text, since a signed link must stay exactly as it was written.
    if (added) url.search += url.search ? `&${added}` : added;
    return url;
  }
}

function encode(body: Body | undefined): Pick<HttpRequest<unknown>, "body" | "headers"> {
  if (body === undefined) return { headers: {} };
  if (body instanceof Payload) return body.asRequest();
  const headers = { "content-type": "application/json; charset=utf-8" };
  return { body: JSON.stringify(body), headers };
}
