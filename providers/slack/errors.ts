import type { VendorFailure } from "@/lib/nodes";

const ADVICE: Record<string, string> = {
  not_in_channel: "Invite the app to the channel first: type /invite @<app name> there",
};

const DEAD_TOKEN = [
  "invalid_auth",
  "not_authed",
  "token_expired",
  "token_revoked",
  "account_inactive",
];
const THROTTLED = ["ratelimited", "rate_limited"];
/** Slack says of these that part of the operation may have succeeded. */
const BREAKDOWNS = ["fatal_error", "internal_error"];

/** Slack reports most errors under status 200, as `{"ok":false,"error":"…"}`. */
export function readFailure(body: Record<string, unknown>): VendorFailure | undefined {
  if (body.ok === true) return undefined;
  if (typeof body.error !== "string") return { message: JSON.stringify(body), uncertain: true };

  const { error } = body;
  const message = ADVICE[error] ? `${error}. ${ADVICE[error]}` : error;
  if (DEAD_TOKEN.includes(error)) return { message, code: "reconnect_required" };
  if (THROTTLED.includes(error)) return { message, code: "rate_limited" };
  return BREAKDOWNS.includes(error) ? { message, uncertain: true } : { message };
}
