import {
  type CallContext,
  fileIn,
  type InputFile,
  leadsElsewhere,
  type OutboundResponse,
  rawBody,
  replyText,
  type StoredFile,
  sendRequest,
} from "@/lib/nodes";
import { readHeaders } from "./headers";
import { parseUrl } from "./url";

interface Request {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string;
  /** Sent in place of `body`. */
  file?: InputFile;
  /** The reply is streamed, to be saved, whatever it holds. */
  saveReply?: boolean;
}

export interface Response {
  status: number;
  headers: Record<string, string>;
  /** Scrubbed, so that it is safe to cut. Undefined if the body is not text, or is to be saved. */
  text: string | undefined;
  /** How much of the body is in memory. */
  bytes: number;
  save(): Promise<StoredFile>;
}

export function connect(context: CallContext): { send(request: Request): Promise<Response> } {
  function textOf(response: OutboundResponse): string | undefined {
    const text = replyText(response, context.scrub);
    return text && context.scrub(text);
  }

  function describe(response: OutboundResponse, url: URL): Response {
    // A session cookie is as good as the credential that earned it.
    const { "set-cookie": _cookies, ...headers } = response.headers;
    return {
      status: response.status,
      headers: Object.fromEntries(
        Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]),
      ),
      text: response.stream ? undefined : textOf(response),
      bytes: response.body.length,
      save: async () => context.files.save(fileIn(response, url)),
    };
  }

  return {
    async send({ method, url: address, headers, body, file, saveReply }) {
      const url = parseUrl(address, "url");
      const requireAllowed = (target: URL): void => context.requireAllowedInstead(address, target);
      if (leadsElsewhere(address, url)) requireAllowed(url);
      const upload = file && rawBody(file, file.mediaType).asRequest();
      return sendRequest<Response>(context, {
        method,
        url,
        headers: {
          accept: "*/*",
          "accept-encoding": "identity",
          ...upload?.headers,
          ...readHeaders(context, headers),
        },
        body: upload?.body ?? body,
        addressedBy: "user",
        beforeRedirect: requireAllowed,
        streamsReply: saveReply && method !== "HEAD",
        read: (response) =>
          response.status < 400
            ? { value: describe(response, url) }
            : { failure: { message: textOf(response) ?? "" } },
      });
    },
  };
}
