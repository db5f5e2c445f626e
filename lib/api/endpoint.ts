import { STATUS_CODES } from "node:http";
import { presentedKey } from "@/lib/access/api-keys";
import type { Caller } from "@/lib/access/caller";
import { notAMember } from "@/lib/access/organization-lock";
import { requirePermission } from "@/lib/access/permissions";
import type { Sessions } from "@/lib/access/sessions";
import type { Config } from "@/lib/infra/config";
import { PatchbayError } from "@/lib/infra/errors";
import { errorHeaders, httpStatusOf, readableError } from "@/lib/infra/inbound/error-reply";
import {
  type Handler,
  type Incoming,
  jsonReply,
  type Reply,
  readJsonBody,
  readLargeJsonBody,
} from "@/lib/infra/inbound/exchange";
import type { Log } from "@/lib/infra/log";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { ORGANIZATION_HEADER, ORGANIZATION_PARAMETER } from "./named-organization";
import { Download, type Operation, type OperationServices } from "./operation";
import { requireToolPolicy } from "./platform/tools";
import { operationsAt } from "./routes";

const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

/** Everything under `/api/v1`, for API keys and for the console. */
export function createRestEndpoint(
  services: OperationServices & { config: Config; log: Log; sessions: Sessions },
): Handler {
  const { members, apiKeys, sessions, config, log } = services;

  async function identify(request: Incoming): Promise<Caller> {
    const key = presentedKey(request);
    const session = key ? undefined : await sessions.read(request.header("cookie"));
    if (!session) return apiKeys.authenticate(key);

    const caller = await findMember(session.userId, namedOrganization(request));
    if (request.method !== "GET" && !isFromConsole(request, config)) {
      throw new PatchbayError("forbidden", `Changes are accepted only from ${config.url}.`);
    }
    return caller;
  }

  function identifyAgain(request: Incoming, caller: Caller): Promise<Caller> {
    return caller.kind === "key"
      ? apiKeys.authenticate(presentedKey(request))
      : findMember(caller.userId, caller.organizationId);
  }

  async function findMember(userId: string, organizationId?: string): Promise<Caller> {
    const member = await members.find(userId, organizationId);
    if (!member) throw notAMember();
    return member.caller;
  }

  async function serve(request: Incoming): Promise<Reply> {
    const caller = await identify(request);
    const routes = operationsAt(request.path);
    const route = routes.find(({ operation }) => operation.method === request.method);
    if (routes.length === 0) throw new PatchbayError("not_found", "Nothing is at this path.");
    if (!route) {
      const allow = routes.map(({ operation }) => operation.method).join(", ");
      return problem(405, "method_not_allowed", `This path takes ${allow}.`, { allow });
    }

    const { operation, id } = route;
    requirePermission(caller, operation.permission);
    if (caller.policies.length > 0) requireToolPolicy(caller, operation.id);
    const input = parseArguments(operation.input, await readInput(request, operation));
    const currentCaller = (): Promise<Caller> => identifyAgain(request, caller);
    const idempotencyKey = request.header("idempotency-key") ?? undefined;
    const { signal, id: requestId } = request;
    const call = { caller, currentCaller, input, id, signal, idempotencyKey, requestId };
    const answer = await operation.run(call, services);
    if (answer instanceof Download) return attachment(answer);
    if (answer === undefined) return { status: 204, headers: HEADERS };
    if (operation.starts) return jsonReply(202, answer, HEADERS);
    return jsonReply(operation.creates ? 201 : 200, answer, HEADERS);
  }

  return (request) =>
    serve(request).catch((thrown) => {
      const error = readableError(thrown, request, log);
      return problem(httpStatusOf(error), error.code, error.message, errorHeaders(error, request));
    });
}

/** Browsers attach cookies to other pages' requests too. No page can forge either header. */
function isFromConsole(request: Incoming, config: Config): boolean {
  return (
    request.header("sec-fetch-site") === "same-origin" || request.header("origin") === config.url
  );
}

function namedOrganization(request: Incoming): string | undefined {
  const inQuery = new URLSearchParams(request.query).get(ORGANIZATION_PARAMETER);
  return request.header(ORGANIZATION_HEADER) ?? inQuery ?? undefined;
}

async function readInput(request: Incoming, { maxBodyBytes }: Operation): Promise<unknown> {
  if (request.method === "GET" || request.method === "DELETE") {
    const query = new URLSearchParams(request.query);
    query.delete(ORGANIZATION_PARAMETER);
    return Object.fromEntries(query);
  }
  const hasBody =
    Number(request.header("content-length")) > 0 || request.header("transfer-encoding");
  if (!hasBody) return {};
  return maxBodyBytes ? readLargeJsonBody(request, maxBodyBytes) : readJsonBody(request);
}

function attachment({ filename, contentType, body }: Download): Reply {
  const disposition = `attachment; filename="${filename}"`;
  return {
    status: 200,
    headers: { ...HEADERS, "content-type": contentType, "content-disposition": disposition },
    body,
  };
}

/** An RFC 9457 problem document. */
function problem(status: number, code: string, detail: string, headers: Reply["headers"]): Reply {
  return jsonReply(
    status,
    { type: "about:blank", title: STATUS_CODES[status], status, code, detail },
    { ...HEADERS, ...headers, "content-type": "application/problem+json" },
  );
}
