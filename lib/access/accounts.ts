import type { RateLimiter } from "@/lib/infra/coordination/rate-limiter";
import type { Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { verifyPassword } from "./passwords";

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

  private findUser(email: string): Promise<{ id: string; passwordHash: string | null } | null> {
    return this.database.user.findUnique({ where: { email: normalizeEmail(email) } });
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
