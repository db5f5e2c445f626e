import Type from "typebox";
import { CLIENT_GRANT } from "@/lib/credentials/oauth/tokens";
import { appId } from "@/lib/imports/app-id";
import type { Definition } from "@/lib/imports/definition";
import { type CredentialType, defineCredential } from "@/lib/nodes/credential-type";
import { choice, identifier, token } from "@/lib/nodes/fields";
import { type OAuthVendor, oauth2Credential } from "@/lib/nodes/oauth2-credential";
import { type Binding, type Flow, flowsOf, type SignIn } from "./binding";

type Api = Definition<Binding, SignIn>;

const CLIENT_FIELDS = Type.Object({
  clientId: identifier({ title: "Client ID", description: "Of a client that acts as itself." }),
  clientSecret: token({ title: "Client secret", description: "Patchbay trades it for tokens." }),
  scope: Type.Optional(
    identifier({
      title: "Scopes",
      description: "With spaces between them. Left out, the server chooses.",
      maxLength: 4000,
    }),
  ),
  grantType: choice([CLIENT_GRANT], {
    title: "Grant type",
    description: "How it asks for tokens.",
    default: CLIENT_GRANT,
  }),
});

/** A type for each of the API's flows, whose tokens Patchbay renews. */
export function oauthTypes(api: Api): CredentialType[] {
  const { code, client } = flowsOf(api.signIns);
  const { origin } = new URL(api.baseUrl);
  const types = [code && accountType(api, code), client && clientType(api, client)];
  return types.flatMap((type) => (type ? [{ ...type, origin: () => origin }] : []));
}

/** It asks only for the scopes of the tools that are taken. */
function accountType(api: Api, flow: Flow): CredentialType {
  const { id, name, tools } = api;
  const scopes = [...new Set(tools.flatMap(({ binding }) => binding.scopes ?? []))].sort();
  const asked = [...new Set([...scopes, flow.offlineScope])].join(" ");
  return oauth2Credential({
    id: `${id}_oauth2`,
    title: `${name} account`,
    help: `Paste a token that ${new URL(flow.tokenUrl).host} issued.`,
    scopes,
    vendor: {
      ...vendorOf(api, flow),
      authorizeParameters: flow.offlineScope ? { scope: asked } : undefined,
    },
  });
}

/** Its first call gets a token, which is then stored beside these fields. */
function clientType(api: Api, flow: Flow): CredentialType {
  const vendor = { ...vendorOf(api, flow), deadGrantErrors: ["invalid_scope"] };
  const type: CredentialType = defineCredential({
    id: `${api.id}_client`,
    title: `${api.name} client`,
    help: `Enter an OAuth client that may use the client credentials grant. Its secret is sent to ${flow.tokenUrl} and nowhere else.`,
    oauth: { vendor, scopes: [], isForClient: true },
    data: CLIENT_FIELDS,
  });
  return {
    ...type,
    sign({ headers }, { accessToken }) {
      headers.authorization = `Bearer ${accessToken}`;
    },
    derivedSecrets: ({ accessToken }) => (accessToken ? [String(accessToken)] : []),
  };
}

function vendorOf({ id, name }: Api, flow: Flow): OAuthVendor {
  const { tokenUrl, refreshUrl, authorizeUrl = tokenUrl } = flow;
  return {
    id: appId(id, tokenUrl, refreshUrl),
    name,
    help: `Register a client with this redirect URI. Its secret, if it has one, is sent to ${tokenUrl}.`,
    registerUrl: () => new URL(authorizeUrl).origin,
    authorizeUrl,
    pkce: true,
    tokenUrl,
    refreshUrl,
    // A description does not say, and RFC 6749 has every server take this.
    clientAuthentication: "basic",
    discovered: {},
  };
}
