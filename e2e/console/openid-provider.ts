import type { RequestListener } from "node:http";
import Provider from "oidc-provider";
import { serveOnLoopback } from "@/testing/loopback";

export const CLIENT = { id: "patchbay", secret: "the client's secret" };

export interface Visitor {
  sub: string;
  email: string;
  email_verified?: boolean;
}

export interface OpenIdProvider {
  url: string;
  /** Who signs in next. Nobody, for a person who cancels. */
  visitor?: Visitor;
}

/** A real OpenID Connect provider on loopback, whose sign-in page answers by itself. */
export async function startOpenIdProvider(
  callback: string,
  issuer?: string,
): Promise<OpenIdProvider> {
  let serveProtocol: RequestListener;
  const { url } = await serveOnLoopback(async (request, response) => {
    // Without its own session, the provider asks who is there every time.
    request.headers.cookie = request.headers.cookie?.replace(/\b_session[^;]*/g, "");
    if (!request.url?.startsWith("/interaction/")) return serveProtocol(request, response);
    await provider.interactionFinished(request, response, await answer());
  });
  const state: OpenIdProvider = { url };

  const provider = new Provider(issuer ?? url, {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [callback] }],
    claims: { email: ["email", "email_verified"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_context: unknown, accountId: string) => ({
      accountId,
      claims: () => state.visitor,
    }),
    // The default page loads a font from the web.
    renderError(context: { body: unknown }, details: unknown) {
      context.body = JSON.stringify(details);
    },
  });
  serveProtocol = provider.callback();

  async function answer(): Promise<object> {
    if (!state.visitor) return { error: "access_denied" };
    const accountId = state.visitor.sub;
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope("openid email");
    return { login: { accountId }, consent: { grantId: await grant.save() } };
  }
  return state;
}
