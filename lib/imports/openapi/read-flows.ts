import { listOf, textOf } from "@/lib/imports/schema/outline";
import type { JsonObject } from "@/lib/infra/json";
import type { Flow, Flows } from "./binding";
import { objectOrEmpty } from "./document";
import type { Servers } from "./servers";

/** As OpenAPI 3 and Swagger 2.0 call them. */
const NAMES = {
  code: ["authorizationCode", "accessCode"],
  client: ["clientCredentials", "application"],
} as const;
/** Many servers give a refresh token only to those who ask for this. */
const OFFLINE = /^offline([._]access)?$/;
/** As RFC 6749 has it. */
const SCOPE = /^[!#-[\]-~]{1,200}$/;

/** Of each kind, the first whose addresses can be used. Undefined if there is none. */
export function readFlows(
  schemes: [name: string, scheme: JsonObject][],
  servers: Servers,
): Flows | undefined {
  const flowsOf = ([name, oldName]: readonly [string, string]): Flow[] =>
    schemes.flatMap(([schemeName, scheme]) => {
      const source = scheme.flow === oldName ? scheme : objectOrEmpty(scheme.flows)[name];
      return readFlow(schemeName, objectOrEmpty(source), servers) ?? [];
    });
  const code = flowsOf(NAMES.code).find(({ authorizeUrl }) => authorizeUrl);
  const [client] = flowsOf(NAMES.client);
  return code || client ? { code, client } : undefined;
}

/** Those that an operation asks of a person's token. Of several ways, the first counts. */
export function readScopes(security: unknown, flow: Flow | undefined): string[] | undefined {
  if (!flow) return undefined;
  const lists = listOf(security).map((choice) => objectOrEmpty(choice)[flow.scheme]);
  const scopes = listOf(lists.find(Array.isArray)).filter(
    (scope): scope is string => typeof scope === "string" && SCOPE.test(scope),
  );
  return scopes.length > 0 ? scopes : undefined;
}

function readFlow(scheme: string, source: JsonObject, servers: Servers): Flow | undefined {
  const [authorizeUrl, tokenUrl, refreshUrl] = ["authorizationUrl", "tokenUrl", "refreshUrl"].map(
    (field) => servers.endpointAt(textOf(source[field])),
  );
  if (!tokenUrl) return undefined;
  return {
    scheme,
    authorizeUrl,
    tokenUrl,
    refreshUrl: refreshUrl === tokenUrl ? undefined : refreshUrl,
    offlineScope: Object.keys(objectOrEmpty(source.scopes)).find((scope) => OFFLINE.test(scope)),
  };
}
