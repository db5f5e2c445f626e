import Type from "typebox";
import { appId } from "@/lib/imports/app-id";
import type { Definition } from "@/lib/imports/definition";
import { invalidArguments } from "@/lib/infra/errors";
import { type CredentialType, defineCredential } from "@/lib/nodes/credential-type";
import { token } from "@/lib/nodes/fields";
import { oauth2Credential } from "@/lib/nodes/oauth2-credential";

/** HTTP and the protocol set these themselves. */
const RESERVED_HEADER =
  /^(accept.*|connection|content-.*|expect|host|keep-alive|last-event-id|mcp-.*|te|transfer-encoding|upgrade|user-agent)$/i;

interface HeaderSignIn {
  kind: "header";
  header: string;
  /** The word before the secret, such as Bearer. It may be empty. */
  prefix: string;
}

/** What the server and its authorization server said of themselves when it was added. */
export interface OAuthSignIn {
  kind: "oauth";
  resource: string;
  issuer: string;
  namesIssuer: boolean;
  authorizeUrl: string;
  tokenUrl: string;
  /** A client's secret goes in a Basic header, and not in the form. */
  takesBasic: boolean;
  scopes: string[];
  /** Such a server may give a refresh token only to those who ask for that scope. */
  offersOfflineAccess: boolean;
}

export type SignIn = HeaderSignIn | OAuthSignIn;

type Server = Pick<Definition, "id" | "name" | "baseUrl">;

export function headerSignIn(header = "Authorization", prefix?: string): HeaderSignIn {
  if (RESERVED_HEADER.test(header)) {
    throw invalidArguments(`"${header}" is a header that Patchbay sets itself. Name another.`);
  }
  const usual = header.toLowerCase() === "authorization" ? "Bearer" : "";
  return {
    kind: "header",
    header,
    prefix: prefix?.toLowerCase() === "none" ? "" : (prefix ?? usual),
  };
}

export function credentialTypeOf(server: Server, signIn: SignIn): CredentialType {
  const { origin } = new URL(server.baseUrl);
  const type = signIn.kind === "header" ? headerType(server, signIn) : oauthType(server, signIn);
  return { ...type, origin: () => origin };
}

function headerType({ id, name, baseUrl }: Server, signIn: HeaderSignIn): CredentialType {
  const { header, prefix } = signIn;
  const lead = prefix && `${prefix} `;
  return defineCredential({
    id: `${id}_api`,
    title: name,
    help:
      `Whoever runs the server issues the secret. Patchbay sends it only to ` +
      `${new URL(baseUrl).host}, as "${header}: ${lead}…".`,
    data: Type.Object({
      apiKey: token({
        title: "Secret",
        description: `The key or token alone${prefix && `, without "${prefix}"`}.`,
      }),
    }),
    sign(request, { apiKey }) {
      request.headers[header.toLowerCase()] = lead + apiKey;
    },
  });
}

function oauthType({ id, name }: Server, signIn: OAuthSignIn): CredentialType {
  const { resource, issuer, namesIssuer, authorizeUrl, tokenUrl, scopes } = signIn;
  const asksOffline = signIn.offersOfflineAccess && scopes.length > 0;
  return oauth2Credential({
    id: `${id}_oauth2`,
    title: name,
    help: `Paste a token that ${issuer} issued for ${resource}.`,
    scopes,
    vendor: {
      id: appId(id, issuer, tokenUrl),
      name,
      help: `Register a client at ${issuer}, with this redirect URI. A public client has no secret.`,
      registerUrl: () => issuer,
      authorizeUrl,
      authorizeParameters: asksOffline
        ? { scope: [...new Set([...scopes, "offline_access"])].join(" ") }
        : undefined,
      pkce: true,
      tokenUrl,
      clientAuthentication: signIn.takesBasic ? "basic" : undefined,
      discovered: { resource, issuer, namesIssuer },
    },
  });
}
