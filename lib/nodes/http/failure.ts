import { type CallErrorCode, PatchbayError } from "@/lib/infra/errors";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import { isOAuth } from "@/lib/nodes/credential-type";
import { shorten } from "@/lib/nodes/quote-reply";

/** How a provider reads a vendor's error. Whatever it leaves out follows from the HTTP status. */
export interface VendorFailure {
  /** The vendor's own words, and what to do about them. */
  message: string;
  code?: CallErrorCode;
  retryAfterSeconds?: number;
  /** The vendor broke down, so the request may have been carried out all the same. */
  uncertain?: boolean;
}

interface Failure {
  error: PatchbayError;
  uncertain: boolean;
}

export function describeFailure(
  context: CallContext,
  host: string,
  response: OutboundResponse,
  reported: VendorFailure,
): Failure {
  const { status } = response;
  const code = reported.code ?? codeForStatus(status, context);
  const wait = reported.retryAfterSeconds ?? readRetryAfter(response);
  const quoted = shorten(context.scrub(reported.message).trim());

  const lead = status < 300 ? `${host} answered` : `${host} answered ${status}`;
  const statement = quoted ? `${lead}: ${quoted}` : lead;
  const message = `${statement.replace(/\.?$/, ".")} ${adviceFor(code, wait)}`.trimEnd();
  return {
    error: new PatchbayError(code, message, wait),
    uncertain: reported.uncertain ?? status >= 500,
  };
}

function codeForStatus(status: number, { credential }: CallContext): CallErrorCode {
  if (status === 401 && credential) {
    return isOAuth(credential.type) ? "reconnect_required" : "credential_invalid";
  }
  if (status === 413) return "too_large";
  return status === 429 ? "rate_limited" : "upstream_error";
}

function adviceFor(code: CallErrorCode, wait: number | undefined): string {
  if (code === "rate_limited") return wait ? `Try again in ${wait} s.` : "Try again later.";
  if (code === "credential_invalid" || code === "reconnect_required") {
    return "A person must give Patchbay a working credential.";
  }
  return "";
}

/** The header holds either seconds or a date. */
function readRetryAfter({ headers }: OutboundResponse): number | undefined {
  const value = headers["retry-after"]?.toString().trim();
  if (!value) return undefined;
  const seconds = /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}
