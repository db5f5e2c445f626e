import { hash, randomBytes } from "node:crypto";
import type { Caller } from "@/lib/access/caller";
import type { Members } from "@/lib/access/members";
import { notAMember } from "@/lib/access/organization-lock";
import { requirePermission } from "@/lib/access/permissions";
import { digestOf, randomToken } from "@/lib/access/tokens";
import type { Catalogs } from "@/lib/catalog/catalogs";
import { type Credentials, requireType } from "@/lib/credentials/credentials";
import type { CredentialDetail, Visibility } from "@/lib/credentials/summary";
import type { Vault } from "@/lib/credentials/vault";
import type { ConnectAttempt, Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { OAuthClient } from "@/lib/infra/operator-apps";
import {
  connectionOf,
  type OAuthDescription,
  type OAuthVendor,
} from "@/lib/nodes/oauth2-credential";
import type { Issued, TokenEndpoint } from "./token-endpoint";
import type { VendorApps } from "./vendor-apps";

const ATTEMPT_MINUTES = 30;

interface Dependencies {
  database: Database;
  vault: Vault;
  catalogs: Catalogs;
  members: Members;
  credentials: Credentials;
  vendorApps: VendorApps;
  tokenEndpoint: TokenEndpoint;
}

/** The credential that the tokens are for: one that exists, or one to add. */
type Target = { id: string } | { name: string; visibility: Visibility; next?: string };

interface Intent extends JsonObject {
  target: Target;
  vendorId: string;
  clientId: string;
  verifier: string;
}

/** Either way, `next` is the console's page to go on to. It came from the person, unchecked. */
export type ConnectOutcome = { organizationId?: string; next: string; problem?: string };

/** Takes a person to a vendor's consent page, and turns the answer into a credential. */
export class Connections {
  constructor(private readonly deps: Dependencies) {}

  /** Answers with the address to send the person to. */
  async start(caller: Caller, typeId: string, target: Target): Promise<string> {
    const { database, vault, vendorApps } = this.deps;
    const { organizationId, userId } = caller;
    const type = typeId.toLowerCase();
    const { vendor, scopes } = await this.describe(caller, type);
    const { clientId } = await this.requireApp(organizationId, vendor);

    const state = randomToken();
    const verifier = randomBytes(32).toString("base64url");
    const id = digestOf(state);
    const intent: Intent = { target, vendorId: vendor.id, clientId, verifier };
    const attempt = {
      id,
      ...vault.seal({ id, organizationId, type }, intent),
      expiresAt: new Date(Date.now() + ATTEMPT_MINUTES * 60_000),
    };
    await database.connectAttempt.upsert({
      where: { organizationId_userId_type: { organizationId, userId, type } },
      create: { organizationId, userId, type, ...attempt },
      update: attempt,
    });

    const query = new URLSearchParams({
      response_type: "code",
      [vendor.clientIdParameter ?? "client_id"]: clientId,
      redirect_uri: vendorApps.redirectUri,
      ...(scopes.length > 0 && { scope: scopes.join(vendor.scopeSeparator ?? " ") }),
      ...vendor.authorizeParameters,
      ...(vendor.discovered?.resource && { resource: vendor.discovered.resource }),
      state,
      ...(vendor.pkce && {
        code_challenge: hash("sha256", verifier, "base64url"),
        code_challenge_method: "S256",
      }),
    });
    const url = new URL(vendor.authorizeUrl);
    for (const [name, value] of query) url.searchParams.set(name, value);
    // Every vendor reads %20 as a space, which cannot be said of a plus sign.
    url.search = url.search.replaceAll("+", "%20");
    return url.href;
  }

  /** `answer` is the callback's query, and `userId` the person whose browser brought it. */
  async finish(userId: string, answer: URLSearchParams): Promise<ConnectOutcome> {
    const attempt = await this.claim(userId, answer.get("state") ?? "");
    if (!attempt) {
      const problem =
        `This link was already used, is more than ${ATTEMPT_MINUTES} minutes old, ` +
        "or is not the latest one that you began.";
      return { problem, next: "/credentials" };
    }

    const { organizationId, type } = attempt;
    const intent = this.deps.vault.open(attempt) as Intent;
    const { target } = intent;
    try {
      const { id, missingScopes } = await this.connect(attempt, intent, answer);
      const asked = "next" in target && missingScopes.length === 0 && target.next;
      return { organizationId, next: asked || `/credentials/${id}` };
    } catch (error) {
      if (!(error instanceof PatchbayError)) throw error;
      const next = "id" in target ? `/credentials/${target.id}` : `/credentials/new?type=${type}`;
      return { organizationId, next, problem: error.message };
    }
  }

  /** Of several requests with one state, only the one that deletes the row goes on. */
  private async claim(userId: string, state: string): Promise<ConnectAttempt | undefined> {
    const { connectAttempt } = this.deps.database;
    const where = { id: digestOf(state), userId, expiresAt: { gt: new Date() } };
    const attempt = await connectAttempt.findFirst({ where });
    return attempt && (await connectAttempt.deleteMany({ where })).count > 0 ? attempt : undefined;
  }

  private async connect(
    { organizationId, userId, type }: ConnectAttempt,
    { target, vendorId, clientId, verifier }: Intent,
    answer: URLSearchParams,
  ): Promise<CredentialDetail> {
    const { members, credentials } = this.deps;
    const caller = (await members.find(userId, organizationId))?.caller;
    if (!caller) throw notAMember();
    requirePermission(caller, "manage their own credentials");

    const { vendor } = await this.describe(caller, type);
    requireIssuer(vendor, vendorId, answer);
    const code = readCode(vendor, answer);
    const client = await this.requireApp(organizationId, vendor, clientId);
    const { tokens, scopes } = await this.redeem(vendor, client, code, verifier);
    const inCallback = vendor.grantedScopesParameter && answer.get(vendor.grantedScopesParameter);
    const connection = { appClientId: clientId, grantedScopes: scopes ?? (inCallback || null) };

    if ("id" in target) return credentials.reconnect(caller, target.id, tokens, connection);
    const { id } = await credentials.create(caller, { ...target, type, data: tokens }, connection);
    return credentials.get(caller, id);
  }

  private async redeem(
    vendor: OAuthVendor,
    client: OAuthClient,
    code: string,
    verifier: string,
  ): Promise<Issued> {
    const { tokenEndpoint, vendorApps } = this.deps;
    const issued = await tokenEndpoint.request(vendor, client, {
      grant_type: "authorization_code",
      code,
      redirect_uri: vendorApps.redirectUri,
      ...(vendor.pkce && { code_verifier: verifier }),
    });
    const { longLivedGrant } = vendor;
    if (!longLivedGrant) return issued;
    const grant = { grant_type: longLivedGrant, [longLivedGrant]: issued.tokens.accessToken };
    return tokenEndpoint.request(vendor, client, grant);
  }

  private async describe(caller: Caller, type: string): Promise<OAuthDescription> {
    const oauth = connectionOf(requireType(await this.deps.catalogs.of(caller), type));
    if (oauth) return oauth;
    throw new PatchbayError(
      "invalid_arguments",
      `${type} credentials are typed in, not connected.`,
    );
  }

  private async requireApp(
    organizationId: string,
    vendor: OAuthVendor,
    clientId?: string,
  ): Promise<OAuthClient> {
    const client = await this.deps.vendorApps.find(organizationId, vendor, clientId);
    if (client) return client;
    throw new PatchbayError(
      "invalid_arguments",
      clientId
        ? `The ${vendor.name} app was replaced or removed while you were away.`
        : `No ${vendor.name} app is set up. An admin can add one under Credentials, OAuth apps.`,
    );
  }
}

/** A code must go to the authorization server that issued it, and to no other. */
function requireIssuer(vendor: OAuthVendor, askedId: string, answer: URLSearchParams): void {
  const { id, name, discovered } = vendor;
  const named = answer.get("iss");
  const isIssuer = (name: string): boolean =>
    discovered?.issuer
      ? name === discovered.issuer
      : URL.parse(name)?.origin === new URL(vendor.authorizeUrl).origin;
  const isOwn = !discovered || (named ? isIssuer(named) : !discovered.namesIssuer);
  if (id === askedId && isOwn) return;
  throw new PatchbayError(
    "forbidden",
    `The answer did not come from ${name}'s authorization server. Nothing was changed.`,
  );
}

function readCode({ name }: OAuthVendor, answer: URLSearchParams): string {
  const [code, error] = [answer.get("code"), answer.get("error")];
  if (code && !error) return code;
  const said = [error, answer.get("error_description")].filter(Boolean).join(", ").slice(0, 300);
  throw new PatchbayError(
    "forbidden",
    `${name} did not give access${said && ` (${said})`}. Nothing was changed.`,
  );
}
