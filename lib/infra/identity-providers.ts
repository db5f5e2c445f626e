export interface IdentityProvider {
  /** The last part of its callback URL. */
  id: "github" | "google" | "oidc";
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
}

const KINDS = [
  { id: "github", name: "GitHub", issuer: "https://github.com/login/oauth" },
  { id: "google", name: "Google", issuer: "https://accounts.google.com" },
  { id: "oidc", name: "single sign-on", issuer: undefined },
] as const;

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Reads the providers that have any setting, and adds what is wrong or missing to `problems`. */
export function readIdentityProviders(
  env: Record<string, string | undefined>,
  problems: string[],
): IdentityProvider[] {
  return KINDS.flatMap(({ id, name, issuer }) => {
    const variable = (part: string): string => `PATCHBAY_${id.toUpperCase()}_${part}`;
    const read = (part: string): string => env[variable(part)]?.trim() ?? "";
    const required = ["CLIENT_ID", "CLIENT_SECRET", ...(issuer ? [] : ["ISSUER"])];
    const given = (issuer ? required : [...required, "NAME"]).find(read);
    if (!given) return [];

    for (const part of required.filter((part) => !read(part))) {
      problems.push(`${variable(part)}: it is needed, because ${variable(given)} is set.`);
    }
    const client = { id, clientId: read("CLIENT_ID"), clientSecret: read("CLIENT_SECRET") };
    if (issuer) return { ...client, name, issuer };

    const ownIssuer = parseIssuer(read("ISSUER"));
    if (ownIssuer) return { ...client, name: read("NAME") || name, issuer: ownIssuer };
    if (read("ISSUER")) {
      problems.push(`${variable("ISSUER")}: expected an https address with no query.`);
    }
    return [];
  });
}

/** Only TLS proves that an answer came from the provider. People often paste its discovery URL. */
function parseIssuer(text: string): string | undefined {
  const url = URL.parse(text.replace(/\/\.well-known\/openid-configuration\/?$/, ""));
  if (!url || url.href !== url.origin + url.pathname) return undefined;
  const isLocal = url.protocol === "http:" && LOOPBACK.includes(url.hostname);
  if (url.protocol !== "https:" && !isLocal) return undefined;
  // A slash after a path is part of the issuer's name.
  return url.pathname === "/" ? url.origin : url.href;
}
