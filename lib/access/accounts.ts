import type { RateLimiter } from "@/lib/infra/coordination/rate-limiter";
import type { Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { hashPassword, verifyPassword } from "./passwords";

/** What a sign-in's cookie carries. It lasts only while the person's row has the same version. */
export interface Session {
  userId: string;
  version: number;
}

export interface Account {
  email: string;
  emailVerified: boolean;
  hasPassword: boolean;
  identities: { issuer: string; subject: string; createdAt: Date }[];
}

interface User {
  id: string;
  passwordHash: string | null;
  sessionVersion: number;
}

export const END_SESSIONS = { sessionVersion: { increment: 1 } };

/** People, their passwords and their sessions. */
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly attempts: RateLimiter,
  ) {}

  async exists(email: string): Promise<boolean> {
    return (await this.findUser(email)) !== null;
  }

  async describe(userId: string): Promise<Account> {
    const { email, emailVerified, passwordHash, identities } =
      await this.database.user.findUniqueOrThrow({
        where: { id: userId },
        include: { identities: { orderBy: { createdAt: "asc" } } },
      });
    return { email, emailVerified, hasPassword: passwordHash !== null, identities };
  }

  async signIn(email: string, password: string): Promise<Session> {
    const user = await this.findUser(email);
    // Counted by version too, so that a reset from another process lifts a lockout at once.
    const counter = `sign-in:${user?.sessionVersion ?? 0}:${normalizeEmail(email)}`;
    if (!(await this.attempt(counter, user, password)) || !user) {
      throw new PatchbayError("unauthorized", "That email and password do not match.");
    }
    return sessionOf(user);
  }

  async isCurrent(session: Session): Promise<boolean> {
    return (await this.database.user.count({ where: holderOf(session) })) > 0;
  }

  /** Ends every session, the given one too. A person who has no password needs no `current`. */
  async changePassword(session: Session, current: string, replacement: string): Promise<void> {
    const ended = new PatchbayError("unauthorized", "This sign-in has ended. Sign in again.");
    const where = holderOf(session);
    const user = await this.database.user.findFirst({ where });
    if (!user) throw ended;
    // Counted apart from sign-in, or a stranger's guesses could keep a person from changing it.
    if (user.passwordHash && !(await this.attempt(`change:${user.id}`, user, current))) {
      throw new PatchbayError("forbidden", "The current password is wrong.");
    }

    const data = { passwordHash: await hashPassword(replacement), ...END_SESSIONS };
    const { count } = await this.database.user.updateMany({ where, data });
    if (count === 0) throw ended;
  }

  /** For the operator, who thereby vouches for whose account it is. Ends every session. */
  async resetPassword(email: string, password: string): Promise<void> {
    const { count } = await this.database.user.updateMany({
      where: { email: normalizeEmail(email) },
      data: { passwordHash: await hashPassword(password), emailVerified: true, ...END_SESSIONS },
    });
    if (count === 0) throw noSuchAccount(email);
  }

  async endSessions(userId: string): Promise<void> {
    await this.database.user.update({ where: { id: userId }, data: END_SESSIONS });
  }

  /** Counts before it checks, so that guesses sent at once cannot outrun the limit. */
  private async attempt(counter: string, user: User | null, password: string): Promise<boolean> {
    const wait = await this.attempts.consume(counter);
    if (wait > 0) {
      const message = `Too many attempts. Try again in ${Math.ceil(wait / 60)} min.`;
      throw new PatchbayError("rate_limited", message, wait);
    }
    const isRight = await verifyPassword(user?.passwordHash, password);
    if (isRight) await this.attempts.reset(counter);
    return isRight;
  }

  private findUser(email: string): Promise<User | null> {
    return this.database.user.findUnique({ where: { email: normalizeEmail(email) } });
  }
}

export function sessionOf(user: Omit<User, "passwordHash">): Session {
  return { userId: user.id, version: user.sessionVersion };
}

function holderOf({ userId, version }: Session): Omit<User, "passwordHash"> {
  return { id: userId, sessionVersion: version };
}

export function noSuchAccount(email: string): PatchbayError {
  return new PatchbayError("not_found", `No account has the address "${normalizeEmail(email)}".`);
}

/** Also bounds the text and drops control characters, since sign-in takes it unvalidated. */
export function normalizeEmail(email: string): string {
  return email
    .slice(0, 320)
    .replace(/\p{Cc}/gu, "")
    .trim()
    .toLowerCase();
}
