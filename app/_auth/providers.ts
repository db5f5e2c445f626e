import { customFetch } from "next-auth";
import type { Provider } from "next-auth/providers";
import GitHub from "next-auth/providers/github";
import { type Claim, fetchGitHubClaim, readOpenIdClaim } from "@/lib/access/identity-claims";
import type { IdentityProvider } from "@/lib/infra/identity-providers";
import type { JsonObject } from "@/lib/infra/json";
import { services } from "@/lib/server/current";

const GITHUB = "https://github.com";

/** next-auth's description of a provider. */
export function describeProvider(provider: IdentityProvider): Provider {
  const { config, vendorFetch } = services();
  const shared = { ...provider, [customFetch]: vendorFetch };
  if (provider.id !== "github") {
    return {
      ...shared,
      type: "oidc",
      checks: ["pkce", "state", "nonce"],
      authorization: { params: { scope: "openid email" } },
      // The standard promises the address from the UserInfo endpoint, not in the ID token.
      idToken: false,
      profile: () => ({}),
    };
  }

  return GitHub({
    ...shared,
    checks: ["pkce", "state"],
    authorization: {
      url: `${config.upstreams.get(GITHUB) ?? GITHUB}/login/oauth/authorize`,
      params: { scope: "user:email" },
    },
    userinfo: {
      request: ({ tokens }: { tokens: { access_token: string } }) =>
        fetchGitHubClaim(provider.issuer, tokens.access_token, vendorFetch),
    },
    profile: () => ({}),
  });
}

/** Reads the profile that next-auth fetched by the description above. */
export function claimOf({ id, issuer }: IdentityProvider, profile: unknown): Claim {
  return id === "github" ? (profile as Claim) : readOpenIdClaim(issuer, profile as JsonObject);
}
