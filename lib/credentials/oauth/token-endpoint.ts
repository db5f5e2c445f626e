import { Scrubber } from "@/lib/credentials/scrubber";
import { describeError, PatchbayError } from "@/lib/infra/errors";
import { isJsonObject, type JsonObject, tryParseJson } from "@/lib/infra/json";
import type { OAuthClient } from "@/lib/infra/operator-apps";
import type { Network, OutboundRequest } from "@/lib/infra/outbound/network";
import type { OAuthVendor } from "@/lib/nodes/oauth2-credential";
import { CLIENT_GRANT, type Tokens } from "./tokens";

const MAX_WAIT_MS = 20_000;
const MAX_QUOTED_LENGTH = 300;
const TOKEN = /^[!-~]{1,16384}$/;
const REFUSED_CLIENT = ["invalid_client", "unauthorized_client"];
const PUBLIC_PARAMETERS = ["grant_type", "redirect_uri", "scope"];

export interface Issued {
  tokens: Tokens;
  /** As the vendor wrote them, if it did. */
  scopes?: string;
}

/** Its message holds no secret. Without `refused`, the failure may pass. */
export class TokenFailure extends PatchbayError {
  constructor(
    message: string,
    readonly refused?: "grant" | "client",
  ) {
    super("upstream_error", message);
  }
}

type Fields = Record<string, string>;

/** Asks vendors for tokens. It never repeats a request: a code or a refresh token may work once. */
export class TokenEndpoint {
  private readonly waitMs: number;

  constructor(
    private readonly network: Network,
    callTimeoutMs: number,
  ) {
    // A late answer is still worth having, but not for so long that many calls queue behind it.
    this.waitMs = Math.min(MAX_WAIT_MS, 2 * callTimeoutMs);
  }

  async request(vendor: OAuthVendor, client: OAuthClient, grant: Fields): Promise<Issued> {
    const secrets = Object.entries(grant)
      .filter(([name]) => !PUBLIC_PARAMETERS.includes(name))
      .map(([, value]) => value);
    const scrubber = new Scrubber([...secrets, client.clientSecret ?? ""]);
    const signal = AbortSignal.timeout(this.waitMs);

    const addressedBy = vendor.discovered ? "user" : "vendor";
    const { status, body } = await this.network
      .send({ ...encode(vendor, client, grant), addressedBy, signal })
      .catch((error) => {
        const cause = signal.aborted
          ? `within ${this.waitMs / 1000} s`
          : `(${scrubber.text(describeError(error))})`;
        throw new TokenFailure(`${vendor.name} did not answer ${cause}.`);
      });

    const reply = readReply(body);
    const issued = status < 300 && readIssued(reply);
    if (issued) return issued;
    const failure = readFailure(vendor, status, reply, scrubber);
    // Where the client is all that is presented, nothing else can have been turned down.
    const isOwnFault = status === 401 && grant.grant_type === CLIENT_GRANT;
    throw isOwnFault ? new TokenFailure(failure.message, "client") : failure;
  }
}

function encode(
  vendor: OAuthVendor,
  { clientId, clientSecret }: OAuthClient,
  grant: Fields,
): Pick<OutboundRequest, "method" | "url" | "headers" | "body"> {
  const url = new URL((grant.refresh_token && vendor.refreshUrl) || vendor.tokenUrl);
  const parameters = { ...grant };
  if (vendor.discovered?.resource) parameters.resource = vendor.discovered.resource;
  const headers: Fields = { accept: "application/json", ...vendor.tokenHeaders };

  if (clientSecret && vendor.clientAuthentication === "basic") {
    const pair = [clientId, clientSecret].map(encodeURIComponent).join(":");
    headers.authorization = `Basic ${btoa(pair)}`;
  } else {
    parameters[vendor.clientIdParameter ?? "client_id"] = clientId;
    if (clientSecret) parameters.client_secret = clientSecret;
  }

  const form = new URLSearchParams(parameters).toString();
  if (vendor.tokenRequest === "query") {
    return { method: "GET", url: new URL(`?${form}`, url), headers };
  }
  const isJson = vendor.tokenRequest === "json";
  headers["content-type"] = isJson ? "application/json" : "application/x-www-form-urlencoded";
  return { method: "POST", url, headers, body: isJson ? JSON.stringify(parameters) : form };
}

/** A gateway's error page reads as an empty reply. */
function readReply(body: Buffer): JsonObject {
  const reply = tryParseJson(body.toString());
  return isJsonObject(reply) ? reply : {};
}

function readIssued(reply: JsonObject): Issued | undefined {
  const { access_token: accessToken, refresh_token: refreshToken } = reply;
  if (!isToken(accessToken)) return undefined;

  const tokens: Tokens = { accessToken };
  if (isToken(refreshToken)) tokens.refreshToken = refreshToken;
  const seconds = typeof reply.expires_in === "object" ? 0 : Number(reply.expires_in);
  const expiry = new Date(Date.now() + seconds * 1000);
  if (seconds > 0 && expiry.getUTCFullYear() <= 9999) tokens.expiresAt = expiry.toISOString();
  // A GitHub App has permissions in place of scopes, and reports an empty list.
  return { tokens, scopes: firstText(reply.scope) };
}

function readFailure(
  vendor: OAuthVendor,
  status: number,
  reply: JsonObject,
  scrubber: Scrubber,
): TokenFailure {
  // Meta nests its error, and Notion calls it `code`.
  const details = isJsonObject(reply.error) ? reply.error : reply;
  const code = firstText(details.error, details.code) ?? "";
  const words = [code, firstText(details.error_description, details.message)].filter(Boolean);
  const quoted = scrubber.text(words.join(", ")).slice(0, MAX_QUOTED_LENGTH).replace(/\.$/, "");
  const lead = `${vendor.name} answered${status < 300 ? "" : ` ${status}`}`;
  const message = quoted ? `${lead}: ${quoted}.` : `${lead} without a token.`;

  if (status >= 500 || status === 429) return new TokenFailure(message);
  if (REFUSED_CLIENT.includes(code)) return new TokenFailure(message, "client");
  const isDead = code === "invalid_grant" || vendor.deadGrantErrors?.includes(code);
  return new TokenFailure(message, isDead ? "grant" : undefined);
}

function isToken(value: unknown): value is string {
  return typeof value === "string" && TOKEN.test(value);
}

/** Without what a database would refuse to store. */
function firstText(...values: unknown[]): string | undefined {
  const text = values.find((value) => typeof value === "string");
  return text?.replace(/[^ -~]/g, " ").trim() || undefined;
}
