import type { JsonObject } from "@/lib/infra/json";
import type { VendorFetch } from "@/lib/infra/outbound/vendor-fetch";
import { normalizeEmail } from "./accounts";

/** What an identity provider says about the person who has just signed in there. */
export interface Claim {
  issuer: string;
  /** The provider's id for them, which outlasts a change of address or user name. */
  subject: string;
  /** Only the addresses that it vouches for, the primary one first. */
  verifiedEmails: string[];
}

interface GitHubEmail {
  email: string;
  primary: boolean;
  verified: boolean;
}

export function readOpenIdClaim(issuer: string, { sub, email, email_verified }: JsonObject): Claim {
  // Amazon Cognito sends the boolean as text.
  const isVerified = email_verified === true || email_verified === "true";
  return toClaim(issuer, sub, isVerified && typeof email === "string" ? [email] : []);
}

/** The profile's own `email` does not say whether it is verified, so it is never used. */
export async function fetchGitHubClaim(
  issuer: string,
  accessToken: string,
  fetch: VendorFetch,
): Promise<Claim> {
  async function read<Answer>(path: string): Promise<Answer> {
    const response = await fetch(`https://api.github.com${path}`, {
      headers: { authorization: `Bearer ${accessToken}`, accept: "application/vnd.github+json" },
    });
    if (!response.ok) throw new Error(`GitHub answered ${response.status} to GET ${path}`);
    return response.json();
  }

  const [{ id }, emails] = await Promise.all([
    read<{ id?: number }>("/user"),
    read<GitHubEmail[]>("/user/emails?per_page=100"),
  ]);
  const verified = emails
    .filter((entry) => entry.verified === true)
    .sort((one, other) => Number(other.primary) - Number(one.primary))
    .map((entry) => entry.email);
  return toClaim(issuer, id?.toString(), verified);
}

function toClaim(issuer: string, subject: unknown, emails: string[]): Claim {
  if (typeof subject !== "string" || !subject) throw new Error(`${issuer} named no subject`);
  return {
    issuer,
    subject,
    verifiedEmails: emails.filter(survivesNormalizing).map(normalizeEmail),
  };
}

/** The Kelvin sign lowers to a plain "k", which would make it somebody else's address. */
function survivesNormalizing(email: string): boolean {
  const lowered = email.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return lowered !== "" && lowered === normalizeEmail(email);
}
