import type { Caller } from "@/lib/access/caller";
import { type Effect, stricter } from "@/lib/access/policy/effects";
import { applyPolicies, findBreach } from "@/lib/access/tool-policy";
import { noSuchFile } from "@/lib/files/files";
import { followLink } from "@/lib/files/follow-link";
import { LINK_PATH } from "@/lib/files/links";
import { parseFileReference } from "@/lib/files/reference";
import type { FileRow } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import type { NewFile } from "@/lib/nodes/files";
import { fileIn } from "@/lib/nodes/http/download";
import { sendRequest } from "@/lib/nodes/http/send-request";
import { leadsElsewhere } from "@/lib/nodes/http/typed-url";
import type { Call, CallServices } from "./call";
import { requireAllowedInstead } from "./judge-redirect";

/** A link to one of Patchbay's own files, which is read without a request. */
export function ownLink({ config }: CallServices, source: string): URL | undefined {
  const url = URL.parse(source);
  return url?.origin === config.url && LINK_PATH.test(url.pathname) ? url : undefined;
}

/** The stored file that a reference or a link names. Undefined for any other text. */
export async function findStored(
  services: CallServices,
  caller: Caller,
  source: string,
): Promise<FileRow | undefined> {
  const id = parseFileReference(source);
  if (id) return services.files.find(caller, id);

  const link = ownLink(services, source);
  if (!link) return undefined;
  const linked = await followLink(services, "downloads", {
    path: link.pathname,
    query: link.search,
  });
  if (linked?.row.organizationId !== caller.organizationId) throw noSuchFile();
  return linked.row;
}

/** Reads the URL in a file field, if this call may have it fetched. */
export function fetchableUrl(
  services: CallServices,
  call: Call,
  context: CallContext,
  source: string,
): URL {
  const { url, mustAsk } = judgeUrl(services, call.caller, source);
  if (leadsElsewhere(source, url)) context.requireAllowedInstead(source, url);
  if (!mustAsk || call.approved) return url;
  throw refusal("Taking a file from this URL needs approval, which this call does not have.");
}

/** An address can carry whatever an agent has read to anywhere, so it is judged as http_get is. */
export function judgeUrl(
  { network, catalogs }: CallServices,
  caller: Caller,
  source: string,
): { url: URL; mustAsk: boolean } {
  const url = URL.parse(source);
  const isIntranet = url?.protocol === "http:" && network.guard.isListed(url.hostname);
  if (!url || (url.protocol !== "https:" && !isIntranet) || url.username || url.password) {
    throw new PatchbayError(
      "invalid_arguments",
      "A file is a reference such as file:<id>, or an https:// URL with no password in it. " +
        "To send a file from your own disk, upload it with files_create_upload_link.",
    );
  }
  const byLevel = effectOfLevel(caller);
  if (byLevel === "deny") {
    throw refusal(
      'Taking a file from a URL needs "ask" access, or the http provider chosen by name.',
    );
  }
  const get = catalogs.builtIn.node("http_get");
  const effect = get ? applyPolicies(caller, get, byLevel) : byLevel;
  const breach = get && findBreach(caller, get, { url: url.href });
  if (effect === "deny")
    throw refusal("A policy denies http_get, and so taking a file from a URL.");
  if (breach)
    throw refusal(`A file's URL is judged as http_get is, and a policy says that ${breach}.`);
  return { url, mustAsk: effect === "ask" };
}

function effectOfLevel({ access, providers, parties }: Caller): Effect {
  if (parties) return parties.map(effectOfLevel).reduce(stricter);
  if (access === "full" || providers?.includes("http")) return "allow";
  return access === "ask" ? "ask" : "deny";
}

function refusal(problem: string): PatchbayError {
  return new PatchbayError(
    "forbidden",
    `${problem} Give a file reference instead: files_create_upload_link makes one, and so does the console.`,
  );
}

export async function fetchFile(
  services: CallServices,
  call: Call,
  context: CallContext,
  source: string,
): Promise<NewFile> {
  const url = fetchableUrl(services, call, context, source);
  const get = services.catalogs.builtIn.node("http_get");
  const response = await sendRequest<OutboundResponse>(context, {
    method: "GET",
    url,
    headers: { accept: "*/*", "accept-encoding": "identity" },
    addressedBy: "user",
    anonymous: true,
    streamsReply: true,
    beforeRedirect(target) {
      context.requireAllowedInstead(source, target);
      if (get) requireAllowedInstead(call, get, { url: source }, source, target);
    },
    read: (response) => (response.stream ? { value: response } : { failure: { message: "" } }),
  });
  return fileIn(response, url);
}
