import NextAuth, { CredentialsSignin } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { services } from "@/lib/server/current";
import { readableMessage } from "./readable-message";

const WEEK_SECONDS = 7 * 24 * 60 * 60;

export const { auth, handlers, signIn, signOut } = NextAuth(() => {
  const { accounts, log, sessionSecret } = services();
  return {
    secret: sessionSecret,
    session: { strategy: "jwt", maxAge: WEEK_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      Credentials({
        async authorize({ email, password }) {
          try {
            return { id: await accounts.signIn(String(email), String(password)) };
          } catch (error) {
            throw Object.assign(new CredentialsSignin(), { code: readableMessage(error) });
          }
        },
      }),
    ],
    callbacks: {
      session: ({ session, token }) => ({ ...session, user: { id: token.sub } }),
    },
    logger: {
      // Mostly wrong passwords and stale cookies.
      error: (error) => log.debug({ err: error }, "A sign-in was refused"),
    },
  };
});
