import type { PatchbayError } from "@/lib/infra/errors";
import type { Call, CallServices } from "./call";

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

function isAboutSecret({ code }: PatchbayError): boolean {
  return code === "credential_invalid" || code === "reconnect_required";
}
