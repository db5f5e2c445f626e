import type { PatchbayError } from "@/lib/infra/errors";
import type { Call, CallServices } from "./call";

/** How `sendRequest` refuses a caller's URL. The code is the same as for a dead secret. */
const WRONG_DESTINATION = "This credential may be sent only to ";

/** Keeps a credential's status in step with its calls. `message` is the error as history has it. */
export function noteStatus(
  { credentials }: CallServices,
  call: Call,
  error: PatchbayError | undefined,
  message: string | null,
): void {
  const { account, node } = call;
  if (!account) return;

  const isTest = node === node?.provider.credentialTest;
  if (error && !(isTest ? !call.signal.aborted : isAboutSecret(error))) return;

  const status = error ? "failing" : "working";
  // A vendor can word each refusal anew, so only a test rewrites the message alone.
  if (status !== account.status || (isTest && message !== account.statusMessage)) {
    credentials.statuses.write(account, { status, statusMessage: message });
  }
}

function isAboutSecret({ code, message }: PatchbayError): boolean {
  if (code === "credential_invalid") return !message.startsWith(WRONG_DESTINATION);
  return code === "reconnect_required";
}
