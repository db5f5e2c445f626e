import { ACCESS_TOKEN_PREFIX, REFRESH_TOKEN_PREFIX } from "@/lib/access/tokens";
import { errorHeaders, httpStatusOf, readableError } from "@/lib/infra/inbound/error-reply";
import type { Handler, Incoming, Reply } from "@/lib/infra/inbound/exchange";
import { Artifacts } from "./artifacts";
import { MAX_DOCUMENT_BYTES } from "./client-documents";
import type { Dependencies } from "./dependencies";
import { FailureLimit, limitStrangers } from "./limits";
import { OPEN_TO_ALL, oauthError, PREFLIGHT, ROUTES } from "./metadata";
import { cleanAuthorizationQuery, cleanTokenForm } from "./parameters";

const HEADERS = {
  ...OPEN_TO_ALL,
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
};

export const OAUTH_PATHS = new Set(Object.values(ROUTES));

/** The four endpoints of the authorization server. No other route of the library is reachable. */
export function createOAuthEndpoint(
  { config, log, resources, coordination, digest, database, grants }: Dependencies,
  ask: (request: Request) => Promise<Reply>,
): Handler {
  const limiters = new Map([
    [ROUTES.registration, limitStrangers({ coordination, digest }, "registrations", 60)],
    [ROUTES.authorization, limitStrangers({ coordination, digest }, "authorizations", 1)],
  ]);
  const failures = new FailureLimit({ coordination, digest });

  async function serve(request: Incoming): Promise<Reply> {
    const { method, path } = request;
    if (method === "OPTIONS") return PREFLIGHT;
    const allow = path === ROUTES.authorization ? "GET" : "POST";
    if (method !== allow || !OAUTH_PATHS.has(path)) {
      return oauthError(405, "invalid_request", `This path takes ${allow}.`, { allow });
    }

    const wait = await limiters.get(path)?.(request);
    if (wait) return tooMany("Too many apps are connecting.", wait);
    return method === "GET" ? authorize(request) : post(request);
  }

  function authorize({ path, query }: Incoming): Promise<Reply> {
    return ask(new Request(`${config.url}${path}?${cleanAuthorizationQuery(query, resources)}`));
  }

  async function post(request: Incoming): Promise<Reply> {
    const bytes = await request.readBody();
    if (!bytes || bytes.length > MAX_DOCUMENT_BYTES) {
      const description = `The request body is larger than ${MAX_DOCUMENT_BYTES / 1024} KiB.`;
      return oauthError(413, "invalid_request", description);
    }
    const text = new TextDecoder().decode(bytes);
    const body = request.path === ROUTES.token ? cleanTokenForm(text, resources) : text;

    const headers = new Headers({ "content-length": String(Buffer.byteLength(body)) });
    for (const name of ["content-type", "authorization"]) {
      const value = request.header(name);
      if (value) headers.set(name, value);
    }
    const posted = new Request(config.url + request.path, { method: "POST", headers, body });
    if (request.path === ROUTES.registration) return ask(posted);

    const wait = failures.secondsToWait(request);
    if (wait > 0 && !(await holdsOurToken(new URLSearchParams(body)))) {
      return tooMany("Too many requests from this address have failed.", wait);
    }
    const reply = await ask(posted);
    if (reply.status >= 400 && reply.status < 500) await failures.count(request);
    return reply;
  }

  /** An honest client may share its address with one that keeps failing. */
  async function holdsOurToken(form: URLSearchParams): Promise<boolean> {
    const token = form.get("code") ?? form.get("refresh_token") ?? form.get("token") ?? "";
    if (token.startsWith(ACCESS_TOKEN_PREFIX)) return Boolean(await grants.findToken(token));
    const kind = token.startsWith(REFRESH_TOKEN_PREFIX) ? "RefreshToken" : "AuthorizationCode";
    return Boolean(await new Artifacts(database, kind).find(token));
  }

  return async (request) => {
    const reply = await serve(request).catch((thrown) => {
      const error = readableError(thrown, request, log);
      if (error.code !== "unavailable") return oauthError(500, "server_error", error.message);
      const headers = errorHeaders(error, request);
      return oauthError(httpStatusOf(error), "temporarily_unavailable", error.message, headers);
    });
    return { ...reply, headers: { ...reply.headers, ...HEADERS } };
  };
}

function tooMany(cause: string, wait: number): Reply {
  const description = `${cause} Try again in ${wait} s.`;
  return oauthError(429, "temporarily_unavailable", description, { "retry-after": `${wait}` });
}
