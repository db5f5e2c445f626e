import type { Callers } from "@/lib/access/callers";
import { PatchbayError } from "@/lib/infra/errors";
import { httpStatusOf, readableError } from "@/lib/infra/inbound/error-reply";
import { type Handler, type Incoming, jsonReply, type Reply } from "@/lib/infra/inbound/exchange";
import type { Log } from "@/lib/infra/log";
import { download } from "./download";
import { type Files, requireUploaded } from "./files";
import { followLink } from "./follow-link";
import type { LinkKind } from "./links";

const METHODS: Record<LinkKind, string[]> = { downloads: ["GET", "HEAD"], uploads: ["PUT"] };

const HEADERS = {
  // Whatever a browser makes of a file, it runs no script and is not of our origin.
  "content-security-policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  // A proxy that compressed it would take away its length and its ranges.
  "cache-control": "no-store, no-transform",
};

/** Serves download links and upload links. The link's token is all that it asks for. */
export function createLinkEndpoint(services: {
  files: Files;
  callers: Callers;
  log: Log;
}): Handler {
  const { files, log } = services;

  async function serve(request: Incoming): Promise<Reply> {
    const kind = request.path.startsWith("/uploads/") ? "uploads" : "downloads";
    if (!METHODS[kind].includes(request.method)) {
      const allow = METHODS[kind].join(", ");
      const hint = kind === "uploads" ? " Send the file with: curl -T <file> '<link>'" : "";
      return textReply(405, `This link takes ${allow}.${hint}`, { allow });
    }
    const link = await followLink(services, kind, request);
    if (!link) {
      const problem = "This link has expired, was revoked or is not complete. Ask for a new one.";
      throw new PatchbayError("forbidden", problem);
    }

    const { row, holder } = link;
    if (kind === "downloads") return download(services, requireUploaded(row), request);
    const size = Number(request.header("content-length"));
    const filled = await files.fill(row, { content: request.streamBody(), size });
    return jsonReply(201, files.describe(filled, holder));
  }

  return async (request) => {
    const reply = await serve(request).catch((thrown) => {
      const error = readableError(thrown, request, log);
      return textReply(httpStatusOf(error), error.message);
    });
    return { ...reply, headers: { ...reply.headers, ...HEADERS } };
  };
}

/** Plain text, since it is read in a browser or a terminal. */
function textReply(status: number, message: string, headers?: Reply["headers"]): Reply {
  const type = { "content-type": "text/plain; charset=utf-8" };
  return { status, headers: { ...type, ...headers }, body: `${message}\n` };
}
