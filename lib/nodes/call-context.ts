import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { Network } from "@/lib/infra/outbound/network";
import type { CredentialType } from "./credential-type";
import type { NodeFiles } from "./files";

/** A decrypted credential. It exists only while a call runs. */
export interface OpenCredential {
  id: string;
  type: CredentialType;
  data: JsonObject;
}

/** What the pipeline gives a provider's `connect`. Nodes see only the `api` made from it. */
export interface CallContext {
  /** The call's id in history. */
  id: string;
  /** The vendor's name, for messages. */
  vendor: string;
  /** This installation's address, for a vendor that wants to know who is calling. */
  publicUrl: string;
  credential: OpenCredential | undefined;
  /** For a token that the vendor turned down. Answers with its successor, if there can be one. */
  refreshCredential(refused: OpenCredential): Promise<OpenCredential | undefined>;
  readOnly: boolean;
  /** Aborts at the deadline, or when the caller cancels. */
  signal: AbortSignal;
  /** In the milliseconds of `performance.now()`. It moves on while a file is being moved. */
  deadline: { at: number };
  files: NodeFiles;
  network: Network;
  writes: WriteLedger;
  /** Throws unless the caller's policies would allow `url` in place of the argument `given`. */
  requireAllowedInstead(given: string, url: URL): void;
  /** Results are scrubbed anyway. Call this before cutting text, which could split a secret. */
  scrub(text: string): string;
  /** From now on, the secrets of this credential are scrubbed too. */
  learnSecrets(credential: OpenCredential): void;
}

/**
 * What is known of a call's effects. A provider's connection keeps it, and the pipeline reads it
 * to decide whether a failure may be reported as one.
 */
export class WriteLedger {
  hasSent = false;
  /** How many writes the vendor has confirmed. */
  confirmed = 0;
  /** A count, because the answer to one write says nothing of another that runs beside it. */
  private unanswered = 0;

  /** A write has left, and no answer has said whether it happened. */
  get inDoubt(): boolean {
    return this.unanswered > 0;
  }

  /** Call it once for each write. */
  sent(): void {
    this.hasSent = true;
    this.unanswered++;
  }

  accepted(): void {
    this.answered();
    this.confirmed++;
  }

  refused(): void {
    this.answered();
  }

  private answered(): void {
    if (this.unanswered > 0) this.unanswered--;
  }
}

/** The call's credential, typed, for a provider that does not speak HTTP. */
export function credentialData<Data>(context: CallContext, type: CredentialType<Data>): Data {
  if (context.credential?.type.id !== type.id) {
    throw new PatchbayError("credential_required", `This tool needs a ${type.id} credential.`);
  }
  return context.credential.data as Data;
}

/**
 * For a token that the vendor issues during a call, such as a Facebook Page's. Requests made with
 * the returned context are signed with `fields` in place of the credential's own, and the call
 * scrubs them. If one is turned down it is not repeated: a refresh would bring the account's token.
 */
export function withDerivedCredential(context: CallContext, fields: JsonObject): CallContext {
  const own = context.credential;
  if (!own) throw new PatchbayError("credential_required", "This tool needs a credential.");
  const credential = { ...own, data: { ...own.data, ...fields } };
  context.learnSecrets(credential);
  return { ...context, credential, refreshCredential: async () => undefined };
}
