import NextAuth, { CredentialsSignin, type NextAuthConfig, type NextAuthResult } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { SESSION_SECONDS } from "@/lib/access/accounts";
import type { Admission, Outcome } from "@/lib/access/identities";
import type { Claim } from "@/lib/access/identity-claims";
import { newId } from "@/lib/infra/ids";
import { services } from "@/lib/server/current";
import { createAuthLogger } from "./logger";
import { signInWithPassword } from "./password-sign-in";
import { claimOf, describeProvider } from "./providers";
import { readableMessage } from "./readable-message";
import { isLinking, RETURN_COOKIE } from "./return-path";
import { currentSession } from "./session";

declare module "next-auth" {
  interface User {
    admission?: Admission;
  }
}

const nextAuth: NextAuthResult = NextAuth(configure);
export const { handlers, signIn, signOut } = nextAuth;

function configure(): NextAuthConfig {
  const { accounts, config, log, sessions } = services();
  return {
    secret: sessions.secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    cookies: { sessionToken: { name: sessions.cookieName }, callbackUrl: { name: RETURN_COOKIE } },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: createAuthLogger(log),
    providers: [
      Credentials({
        async authorize({ email, password }) {
          try {
            return { admission: await signInWithPassword(String(email), String(password)) };
          } catch (error) {
            throw Object.assign(new CredentialsSignin(), { code: readableMessage(error) });
          }
        },
      }),
      ...config.identityProviders.map(describeProvider),
    ],
    events: {
      async signOut(message) {
        const admission = "token" in message && message.token?.admission;
        if (admission) await accounts.signOut(admission as Admission);
      },
    },
    callbacks: {
      async signIn({ user, account, profile }) {
        const provider = config.identityProviders.find(({ id }) => id === account?.provider);
        if (!provider) return true;

        const claim = claimOf(provider, profile);
        const outcome = await admit(claim);
        if ("refusal" in outcome) {
          log.info({ ...claim, ...outcome }, "A sign-in was refused");
          return `/sign-in?error=${outcome.refusal}`;
        }
        // next-auth hands this same object to `jwt`.
        user.admission = outcome;
        return true;
      },
      /** Runs with `user` at sign-in, and without it when next-auth's own route renews a cookie. */
      async jwt({ token, user }) {
        const admission = user
          ? user.admission && { ...user.admission, id: newId() }
          : (token.admission as Admission | undefined);
        if (!admission) return null;
        // If this threw, next-auth would sign the person out for an outage of the database.
        const isCurrent = await accounts.isCurrent(admission).catch(() => true);
        return isCurrent ? { admission } : null;
      },
    },
  };
}

async function admit(claim: Claim): Promise<Outcome> {
  const { identities } = services();
  const linker = (await isLinking()) && (await currentSession());
  return linker ? identities.link(linker.userId, claim) : identities.signIn(claim);
}
