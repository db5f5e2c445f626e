import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  registerClient,
} from "@modelcontextprotocol/client";
import { describeError, PatchbayError } from "@/lib/infra/errors";
import type { OAuthClient } from "@/lib/infra/operator-apps";
import type { Network } from "@/lib/infra/outbound/network";
import { toResponse } from "@/lib/infra/outbound/to-response";
import { MIB } from "@/lib/infra/sizes";
import type { Fetch } from "./call-fetch";
import type { OAuthSignIn } from "./sign-in";

const TIMEOUT_MS = 20_000;
const MAX_DOCUMENT_BYTES = MIB / 4;
const AUTHENTICATIONS = ["none", "client_secret_basic", "client_secret_post"];

interface Request {
  url: string;
  redirectUri: string;
  /** Left out, Patchbay registers itself, if the authorization server lets it. */
  client?: OAuthClient;
  /** In place of those that the server suggests. */
  scopes?: string[];
}

/** Asks a server how to sign in to it. No request carries a secret, and each passes the guard. */
export async function discoverOAuth(
  network: Network,
  request: Request,
): Promise<{ signIn: OAuthSignIn; client?: OAuthClient }> {
  try {
    return await discover(anonymousFetch(network), request);
  } catch (error) {
    if (error instanceof PatchbayError) throw error;
    throw unusable(`Asking for its OAuth settings failed: ${describeError(error).slice(0, 300)}`);
  }
}

/** Any answer will do: without its secret, a server may say no more than that it is there. */
export async function requireAnswer(network: Network, url: string): Promise<void> {
  await knock(anonymousFetch(network), url).catch((error) => {
    if (error instanceof PatchbayError) throw error;
    const message = `The connection to ${new URL(url).host} failed: ${describeError(error)}.`;
    throw new PatchbayError("upstream_error", message);
  });
}

async function discover(
  fetchFn: Fetch,
  request: Request,
): Promise<{ signIn: OAuthSignIn; client?: OAuthClient }> {
  const { url } = request;
  const challenge = extractWWWAuthenticateParams(await knock(fetchFn, url));
  // The library refuses metadata whose issuer is not the one that it was fetched for.
  const { resourceMetadata, authorizationServerMetadata: metadata } = await discoverOAuthServerInfo(
    url,
    { resourceMetadataUrl: challenge.resourceMetadataUrl, fetchFn },
  );
  if (!metadata) throw unusable("It names no authorization server. Try a header, or no sign-in.");

  const resource = resourceMetadata?.resource ?? url;
  if (!checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
    throw unusable(`It asks for tokens that are meant for ${resource}, which is another address.`);
  }
  if (!metadata.code_challenge_methods_supported?.includes("S256")) {
    throw unusable("Its authorization server does not offer PKCE with S256.");
  }
  const { authorization_endpoint, token_endpoint, registration_endpoint } = metadata;
  for (const endpoint of [authorization_endpoint, token_endpoint, registration_endpoint ?? url]) {
    if (!["https:", new URL(url).protocol].includes(new URL(endpoint).protocol)) {
      throw unusable(`Its authorization server uses ${endpoint}, which is not an HTTPS address.`);
    }
  }

  const suggested = challenge.scope?.split(" ") ?? resourceMetadata?.scopes_supported ?? [];
  const scopes = request.scopes ?? suggested.filter(Boolean);
  const { client, method } =
    request.client || !registration_endpoint
      ? { client: request.client, method: methodsOf(metadata).find((name) => name !== "none") }
      : await register(fetchFn, metadata, request.redirectUri, scopes);
  const signIn: OAuthSignIn = {
    kind: "oauth",
    resource,
    issuer: metadata.issuer,
    namesIssuer: metadata.authorization_response_iss_parameter_supported === true,
    authorizeUrl: authorization_endpoint,
    tokenUrl: token_endpoint,
    takesBasic: method !== "client_secret_post",
    scopes,
    offersOfflineAccess: metadata.scopes_supported?.includes("offline_access") === true,
  };
  return { signIn, client };
}

async function register(
  fetchFn: Fetch,
  metadata: AuthorizationServerMetadata,
  redirectUri: string,
  scopes: string[],
): Promise<{ client: OAuthClient; method?: string }> {
  const [asked] = methodsOf(metadata);
  const offline = metadata.scopes_supported?.filter((scope) => scope === "offline_access") ?? [];
  const registered = await registerClient(metadata.issuer, {
    metadata,
    fetchFn,
    scope: scopes.length > 0 ? [...new Set([...scopes, ...offline])].join(" ") : undefined,
    clientMetadata: {
      client_name: "Patchbay",
      redirect_uris: [redirectUri],
      application_type: redirectUri.startsWith("https:") ? "web" : "native",
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: asked,
    },
  }).catch((error) => {
    if (error instanceof PatchbayError) throw error;
    throw unusable(
      `It did not register Patchbay (${describeError(error).slice(0, 300)}). Register a client ` +
        `there with the redirect URI ${redirectUri}, and give its ID.`,
    );
  });
  const method = registered.token_endpoint_auth_method ?? asked;
  const clientSecret = method === "none" ? undefined : registered.client_secret;
  return { client: { clientId: registered.client_id, clientSecret }, method };
}

/** Those that both sides know, best first. RFC 8414 makes Basic the default. */
function methodsOf(metadata: AuthorizationServerMetadata): string[] {
  const offered = metadata.token_endpoint_auth_methods_supported ?? ["client_secret_basic"];
  return AUTHENTICATIONS.filter((method) => offered.includes(method));
}

/** A request without a token, whose refusal says where the server's metadata is. */
function knock(fetchFn: Fetch, url: string): Promise<Response> {
  return fetchFn(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
  });
}

function anonymousFetch(network: Network): Fetch {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return async (url, { method = "GET", headers, body } = {}) => {
    const reply = await network.send({
      method,
      url: new URL(url),
      headers: Object.fromEntries(new Headers(headers)),
      body: body as string | undefined,
      addressedBy: "user",
      maxReplyBytes: MAX_DOCUMENT_BYTES,
      signal,
    });
    return toResponse(reply);
  };
}

function unusable(reason: string): PatchbayError {
  return new PatchbayError("upstream_error", `OAuth cannot be used with this server. ${reason}`);
}
