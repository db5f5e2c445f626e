import { createHmac } from "node:crypto";
import { isSameSecret } from "@/lib/infra/digest";
import { PatchbayError } from "@/lib/infra/errors";
import type { WebhookRequest } from "./webhook";

/** What Slack's and Stripe's own libraries allow. */
const TOLERANCE_SECONDS = 300;

/** The reason is shown to the sender and in the console, so it never quotes the request. */
export function unverified(reason: string): PatchbayError {
  return new PatchbayError("unauthorized", reason);
}

export function requireHeader(request: WebhookRequest, name: string): string {
  const value = request.header(name.toLowerCase());
  if (!value) throw unverified(`The request has no ${name} header.`);
  return value;
}

export function hmacSha256(key: string, ...parts: (string | Uint8Array)[]): Buffer {
  const hmac = createHmac("sha256", key);
  for (const part of parts) hmac.update(part);
  return hmac.digest();
}

export function wrongSignature(setting: string): PatchbayError {
  return unverified(`The signature does not match. Check the trigger's ${setting}.`);
}

/** Refuses the replay of an old request. */
export function requireRecent(unixSeconds: string): void {
  if (Math.abs(Date.now() / 1000 - Number(unixSeconds)) <= TOLERANCE_SECONDS) return;
  throw unverified(
    "The request's timestamp is more than 5 minutes from now. Check the server's clock.",
  );
}

/** The WebSub signature, which GitHub and Meta both send. */
export function requireHubSignature(request: WebhookRequest, key: string, setting: string): void {
  const presented = requireHeader(request, "X-Hub-Signature-256");
  const expected = `sha256=${hmacSha256(key, request.body).toString("hex")}`;
  if (!isSameSecret(presented, expected)) throw wrongSignature(setting);
}
