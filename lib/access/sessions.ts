import type { Accounts } from "./accounts";
import type { Admission } from "./identities";

/** Reads the cookie that next-auth writes at sign-in. It needs no Next, so both doors can. */
export class Sessions {
  readonly cookieName: string;

  constructor(
    private readonly accounts: Accounts,
    readonly secret: string,
    publicUrl: string,
  ) {
    this.cookieName = `${publicUrl.startsWith("https:") ? "__Secure-" : ""}authjs.session-token`;
  }

  /** Takes a Cookie header. Rejects if the session cannot be checked, which is not having none. */
  async read(cookie: string | null): Promise<Admission | undefined> {
    if (!cookie) return undefined;
    const { getToken } = await import("next-auth/jwt");
    const { cookieName, secret } = this;
    const token = await getToken({ req: { headers: { cookie } }, cookieName, secret });
    const admission = token?.admission as Admission | undefined;
    return admission && (await this.accounts.isCurrent(admission)) ? admission : undefined;
  }
}
