import type { Database } from "@/lib/infra/database/database";
import { type Digest, isSameSecret } from "@/lib/infra/digest";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import type { PasswordAttempts } from "./password-attempts";
import { hashPassword, verifyPassword } from "./passwords";

/** What a sign-in's cookie carries. It lasts only while the person's row has the same version. */
export interface Session {
  userId: string;
  version: number;
  /** Given with the cookie, so that this session can be ended alone. */
  id?: string;
}

export interface Account {
  email: string;
  emailVerified: boolean;
  hasPassword: boolean;
  identities: { issuer: string; subject: string; createdAt: Date }[];
}

interface Visitor {
  address?: string;
  /** From `markBrowser`, at an earlier sign-in. */
  browserMark?: string;
}

interface User {
  id: string;
  passwordHash: string | null;
  sessionVersion: number;
}

export const SESSION_SECONDS = 7 * 24 * 60 * 60;
export const END_SESSIONS = { sessionVersion: { increment: 1 } };

/** People, their passwords and their sessions. */
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly attempts: PasswordAttempts,
    private readonly digest: Digest,
  ) {}

  async exists(email: string): Promise<boolean> {
    return (await this.findUser(email)) !== null;
  }

  async describe(userId: string): Promise<Account> {
    const { email, emailVerified, passwordHash, identities } =
      await this.database.user.findUniqueOrThrow({
        where: { id: userId },
        include: { identities: { where: { isLinked: true }, orderBy: { createdAt: "asc" } } },
      });
    return { email, emailVerified, hasPassword: passwordHash !== null, identities };
  }

  async signIn(email: string, password: string, from: Visitor = {}): Promise<Session> {
    const user = await this.findUser(email);
    const { address, browserMark } = from;
    const check = (): Promise<boolean> => verifyPassword(user?.passwordHash, password);
    // Counted by version too, so that a reset from another process lifts a lockout at once.
    const account = `${user?.sessionVersion ?? 0}:${normalizeEmail(email)}`;
    const isRight = await (user && browserMark && this.hasSignedIn(user, browserMark)
      ? this.attempts.byKnown(`browser:${browserMark}`, check)
      : this.attempts.byStranger(account, address, check));
    if (!isRight || !user) {
      throw new PatchbayError("unauthorized", "That email and password do not match.");
    }
    return sessionOf(user);
  }

  /** What a browser keeps to show that it has signed in. It lapses when the person's sessions do. */
  markBrowser({ userId, version }: Session, nonce = newId()): string {
    return `${nonce}.${this.digest(["browser", userId, version, nonce])}`;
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
    const check = (): Promise<boolean> => verifyPassword(user.passwordHash, current);
    // Counted apart from sign-in, or a stranger's guesses could keep a person from changing it.
    if (user.passwordHash && !(await this.attempts.byKnown(`change:${user.id}`, check))) {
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

  /** Ends this session alone, and so every copy of its cookie. */
  async signOut({ userId, id: sessionId }: Session): Promise<void> {
    if (!sessionId) return this.endSessions(userId);
    const { signOut } = this.database;
    await signOut.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
    // Twice a cookie's life, since a copy is still renewed while the database is away.
    const expiresAt = new Date(Date.now() + 2 * SESSION_SECONDS * 1000);
    const create = { sessionId, userId, expiresAt };
    await signOut.upsert({ where: { sessionId }, create, update: {} });
  }

  async endSessions(userId: string): Promise<void> {
    await this.database.user.update({ where: { id: userId }, data: END_SESSIONS });
  }

  private hasSignedIn(user: User, browserMark: string): boolean {
    const [nonce = ""] = browserMark.split(".", 1);
    return isSameSecret(browserMark, this.markBrowser(sessionOf(user), nonce));
  }

  private findUser(email: string): Promise<User | null> {
    return this.database.user.findUnique({ where: { email: normalizeEmail(email) } });
  }
}

export function sessionOf(user: Omit<User, "passwordHash">): Session {
  return { userId: user.id, version: user.sessionVersion };
}

function holderOf({ userId, version, id = "" }: Session) {
  return { id: userId, sessionVersion: version, signOuts: { none: { sessionId: id } } };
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
