import type { RateLimiter } from "@/lib/infra/coordination/rate-limiter";
import type { Database, Role } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { type Caller, SCOPES } from "./caller";
import { verifyPassword } from "./passwords";

export interface Member {
  caller: Caller;
  organizationName: string;
}

/** People, and how they sign in. */
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly attempts: RateLimiter,
  ) {}

  async exists(email: string): Promise<boolean> {
    return (await this.findUser(email)) !== null;
  }

  /** Answers with the person's id. */
  async signIn(email: string, password: string): Promise<string> {
    const account = normalizeEmail(email);
    const wait = await this.attempts.consume(account);
    if (wait > 0) {
      const message = `Too many attempts. Try again in ${Math.ceil(wait / 60)} min.`;
      throw new PatchbayError("rate_limited", message, wait);
    }

    const user = await this.findUser(account);
    if (!(await verifyPassword(user?.passwordHash, password)) || !user) {
      throw new PatchbayError("unauthorized", "That email and password do not match.");
    }
    await this.attempts.reset(account);
    return user.id;
  }

  /** A signed-in person, in the organization that they joined first. */
  member(userId: string): Promise<Member | undefined> {
    return this.findMember({ userId });
  }

  /** Whom the command line acts for: whoever can run it can read the database anyway. */
  async owner(organizationId: string): Promise<Caller> {
    const member = await this.findMember({ organizationId, role: "owner" });
    if (member) return member.caller;
    throw new PatchbayError("not_found", `There is no organization with the id ${organizationId}.`);
  }

  private findUser(email: string): Promise<{ id: string; passwordHash: string } | null> {
    return this.database.user.findUnique({ where: { email: normalizeEmail(email) } });
  }

  private async findMember(
    where: { userId: string } | { organizationId: string; role: Role },
  ): Promise<Member | undefined> {
    const row = await this.database.membership.findFirst({
      where,
      orderBy: { createdAt: "asc" },
      include: { user: true, organization: true },
    });
    if (!row) return undefined;
    const { userId, organizationId, role } = row;
    return {
      organizationName: row.organization.name,
      caller: {
        kind: "user",
        id: userId,
        name: row.user.email,
        organizationId,
        userId,
        role,
        scopes: SCOPES,
        access: "full",
        providers: null,
      },
    };
  }
}

/** Also bounds the text and drops control characters, since sign-in takes it unvalidated. */
export function normalizeEmail(email: string): string {
  return email
    .slice(0, 320)
    .replace(/\p{Cc}/gu, "")
    .trim()
    .toLowerCase();
}
