import { involvedIn } from "@/lib/access/caller";
import type { Call, CallServices } from "@/lib/calls/call";
import { findStored, ownLink } from "@/lib/calls/fetch-file";
import { fileSourcesIn } from "@/lib/calls/file-fields";
import { NO_SECRETS, Scrubber } from "@/lib/credentials/scrubber";
import { requireUploaded } from "@/lib/files/files";
import { fileReference, parseFileReference } from "@/lib/files/reference";
import type { Credential, FileRow } from "@/lib/infra/database/database";
import { invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { type JsonObject, mapStrings } from "@/lib/infra/json";
import { describeSize } from "@/lib/infra/sizes";
import { sortValues } from "@/lib/nodes/credential-type";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Details } from "./approval-store";

const MAX_BYTES = 256 * 1024;
const MAX_FILES = 100;

/** A call that must ask, with the account that it would use. */
export interface HeldCall {
  call: Call;
  node: ToolNode;
  input: JsonObject;
  account?: Credential;
  why: string;
}

export async function describeRequest(
  services: CallServices,
  held: HeldCall,
): Promise<{ details: Details; privateToId: string | null }> {
  const { call, input, why } = held;
  if (Buffer.byteLength(JSON.stringify(input)) > MAX_BYTES) {
    throw new PatchbayError(
      "too_large",
      `${why}, so a person must read the call first, and its arguments are over ` +
        `${describeSize(MAX_BYTES)}. Split it, or give the content as a file.`,
    );
  }
  const files = await findFiles(services, held);
  const { kind, id, name, userId, parentId, scopes } = call.caller;
  return {
    privateToId: call.isPrivate || files.some(({ privateToId }) => privateToId) ? userId : null,
    details: {
      caller: { kind, id, name },
      involved: involvedIn(call.caller),
      isByApprover: kind === "key" && (scopes.includes("admin") || Boolean(parentId)),
      why,
      arguments: scrubberOf(services, held).value(input),
      files: files.map(({ id, name, mediaType, size }) => ({
        reference: fileReference(id),
        name,
        mediaType,
        size: Number(size),
      })),
    },
  };
}

/** Only the account's own secret is hidden. History's guesses could hide what a call really does. */
function scrubberOf({ credentials }: CallServices, { node, account }: HeldCall): Scrubber {
  const type = node.provider.credentials.find(({ id }) => id === account?.type);
  if (!type || !account) return NO_SECRETS;
  const { secrets, names } = sortValues(type, credentials.peek(account));
  return new Scrubber(secrets, names);
}

/**
 * A link counts as a reference does, since the name in it can be any. A file to be sent must have
 * its bytes already, or they could be chosen after the approval.
 */
async function findFiles(
  services: CallServices,
  { call, node, input }: HeldCall,
): Promise<FileRow[]> {
  const toSend = new Set(fileSourcesIn(node, input).map((source) => source.trim()));
  const sources = new Set<string>();
  mapStrings(input, (text) => {
    const source = text.trim();
    if (parseFileReference(source) ?? ownLink(services, source)) sources.add(source);
    return text;
  });
  if (sources.size > MAX_FILES) {
    throw invalidArguments(`A call that needs approval can name at most ${MAX_FILES} files.`);
  }

  const rows = new Map<string, FileRow>();
  for (const source of sources) {
    try {
      const row = await findStored(services, call.caller, source);
      if (row) rows.set(row.id, toSend.has(source) ? requireUploaded(row) : row);
    } catch (error) {
      if (!(error instanceof PatchbayError)) throw error;
      if (toSend.has(source)) throw invalidArguments(error.message);
    }
  }
  return [...rows.values()];
}
