import type { NextAuthConfig } from "next-auth";
import type { Log } from "@/lib/infra/log";

/** Wrong passwords and stale cookies. */
const ROUTINE = ["CredentialsSignin", "JWTSessionError", "MissingCSRF", "UnknownAction"];

interface OAuthError {
  error?: string;
  error_description?: string;
}

/** What next-auth gathers: the first error, and the provider's reply in one of three places. */
interface Cause extends OAuthError {
  err?: Error;
  provider?: string;
  providerId?: string;
  body?: OAuthError;
  0?: { parameters?: OAuthError };
}

/** Gives the operator the cause of a failed sign-in. Replies can hold tokens, so none is logged whole. */
export function createAuthLogger(log: Log): NextAuthConfig["logger"] {
  function report(message: string, cause: Cause): void {
    const { error, error_description } = cause.body ?? cause[0]?.parameters ?? cause;
    const provider = cause.provider ?? cause.providerId;
    log.warn({ provider, cause: message, error, error_description }, "A sign-in failed");
  }

  return {
    error(error: Error & { type?: string }) {
      const cause: Cause = error.cause ?? {};
      const { message } = cause.err ?? error;
      if (ROUTINE.includes(error.type ?? ""))
        log.debug({ cause: message }, "A sign-in was refused");
      else if (error.type !== "OAuthCallbackError") report(message, cause);
    },
    // The error of this name has lost what the provider said. Only this message has it.
    debug(message, details) {
      if (message === "OAuthCallbackError") report("The provider refused", details as Cause);
    },
  };
}
