import Type from "typebox";
import { type CredentialType, defineCredential } from "./credential-type";
import { identifier, token } from "./fields";

/**
 * A vendor's OAuth service. Providers that share one registered app, as Google's do, share one of
 * these. Each option says how the vendor departs from the plain code flow of RFC 6749.
 *
 * These need no option: `Accept: application/json` is always sent, an `error` counts under any
 * status, `token_type` is ignored, a token without `expires_in` does not expire, and a refresh that
 * brings no refresh token keeps the old one.
 */
export interface OAuthVendor {
  /** Names the app. `google` reads PATCHBAY_OAUTH_GOOGLE_CLIENT_ID and …_CLIENT_SECRET. */
  id: string;
  name: string;
  /** How an admin registers the app. It is shown above the redirect URI and the scopes. */
  help: string;
  /** The vendor's page for that. Slack's takes a manifest, so it can be filled in beforehand. */
  registerUrl(app: { redirectUri: string; scopes: string[] }): string;
  authorizeUrl: string;
  /** Google's `access_type: "offline"` and `prompt: "consent"`, or Notion's `owner: "user"`. */
  authorizeParameters?: Record<string, string>;
  /** Slack, TikTok and Meta want commas. The default is a space. Replies may use either. */
  scopeSeparator?: ",";
  /** Sends an S256 challenge. Set it wherever the vendor takes one from a web app with a secret. */
  pkce?: boolean;
  tokenUrl: string;
  /** Where refresh tokens go, if not there. */
  refreshUrl?: string;
  /** `json` for Notion, and `query`, a GET, for Meta. The default is a posted form. */
  tokenRequest?: "json" | "query";
  /** With names in lower case, such as `notion-version`. */
  tokenHeaders?: Record<string, string>;
  /** Slack, Notion and X take the client's id and secret as Basic. The default is the body. */
  clientAuthentication?: "basic";
  /** TikTok's `client_key`. The default is `client_id`. */
  clientIdParameter?: string;
  /**
   * The values of `error`, beside `invalid_grant`, which say that a refresh token is dead for good:
   * GitHub's `bad_refresh_token`, or `invalid_request` at X and LinkedIn. Any other failure passes.
   */
  deadGrantErrors?: string[];
  /**
   * Meta's `fb_exchange_token`. The code's short-lived token is at once traded for a long-lived one,
   * with this as the grant type and as the name of the parameter that holds the token.
   */
  longLivedGrant?: string;
  /**
   * For a vendor that names the granted scopes in the callback and not beside the token: Meta's
   * `granted_scopes`, which `response_type: "code,granted_scopes"` asks for.
   */
  grantedScopesParameter?: string;
  /** Set if an import named these addresses, which then pass the address guard. MCP tells the rest. */
  discovered?: {
    /** What the tokens are for (RFC 8707). */
    resource?: string;
    issuer?: string;
    /** It has promised to name itself in each callback (RFC 9207). */
    namesIssuer?: boolean;
  };
}

export interface OAuthDescription {
  vendor: OAuthVendor;
  /**
   * The fewest that this provider's nodes need, with any that a refresh token takes, such as X's
   * `offline.access`. Spell them as the vendor reports them back: the person is told of each one
   * that the reply leaves out. Empty for a vendor without scopes.
   */
  scopes: string[];
  /** Nobody signs in: the credential is a client, whose secret is traded for tokens. */
  isForClient?: boolean;
}

/** Set if a person can connect an account of this type, through an app. */
export function connectionOf({ oauth }: CredentialType): OAuthDescription | undefined {
  return oauth?.isForClient ? undefined : oauth;
}

interface Definition extends OAuthDescription {
  /** `<provider>_oauth2`. */
  id: string;
  title: string;
  /** Where a person gets a token to paste, if they do not connect. */
  help: string;
  /** The labels of the field for a pasted token. */
  accessToken?: { title: string; description: string };
  /** The word before the token in `Authorization`: SoundCloud's `OAuth`. The default is `Bearer`. */
  scheme?: string;
}

/** A credential type whose token comes from connecting an account, or is pasted. Both refresh. */
export function oauth2Credential(definition: Definition): CredentialType {
  const { vendor, scopes, accessToken, scheme = "Bearer", ...labels } = definition;
  return defineCredential({
    ...labels,
    oauth: { vendor, scopes },
    data: Type.Object({
      accessToken: token(
        accessToken ?? {
          title: "Access token",
          description: "The token that the vendor issued for the account.",
        },
      ),
      refreshToken: Type.Optional(
        token({
          title: "Refresh token",
          description: "Lets Patchbay renew the access token.",
        }),
      ),
      expiresAt: Type.Optional(
        Type.String({
          title: "Expires at",
          description: "When the access token stops working.",
          format: "date-time",
        }),
      ),
      clientId: Type.Optional(
        identifier({
          title: "Client ID",
          description: "Of the OAuth app that the tokens were issued to.",
        }),
      ),
      clientSecret: Type.Optional(
        token({
          title: "Client secret",
          description: "Of the same app. It is used to renew the access token.",
        }),
      ),
    }),
    sign(request, data) {
      request.headers.authorization = `${scheme} ${data.accessToken}`;
    },
  });
}
