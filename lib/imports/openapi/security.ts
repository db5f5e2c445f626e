import { FieldNames } from "@/lib/imports/schema/names";
import { listOf, textOf } from "@/lib/imports/schema/outline";
import { shorten } from "@/lib/imports/schema/wording";
import { invalidArguments } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { SignIn } from "./binding";
import { objectOrEmpty } from "./document";
import { isCredentialHeader } from "./headers";
import { LIMITS } from "./limits";
import { readFlows } from "./read-flows";
import type { Servers } from "./servers";

/** Credentials' other fields. A scheme that took one's name could reveal a secret. */
const RESERVED = [
  "origin",
  "token",
  "username",
  "password",
  "headerName",
  "headerValue",
  "expiresAt",
  "grantType",
];
/** Many descriptions list their key as a plain parameter, which an agent would have to fill. */
const KEY_PARAMETER = /^(header ([a-z]+[-_]){0,3}|query )api[-_]?(key|token)$/i;

type Way = Omit<SignIn, "field">;

/**
 * The secrets that an API takes. Each operation comes with all of its parameters. Stored
 * credentials hold the fields of `former`, so a secret that is sent as before keeps its field.
 */
export function readSignIns(
  document: JsonObject,
  operations: { security?: unknown; parameters: unknown[] }[],
  servers: Servers,
  former: SignIn[] = [],
): SignIn[] {
  const schemes = schemesOf(document).flatMap(([label, scheme]): [string, Way][] => {
    const way = wayOf(scheme);
    return way ? [[label, way]] : [];
  });
  const ways = schemes.length > 0 ? schemes : keyParameters(operations);
  const used = new Set(ways.map(([, way]) => idOf(way)));
  if (used.size > LIMITS.schemes) {
    throw invalidArguments(`The description has more than ${LIMITS.schemes} security schemes.`);
  }

  const names = new FieldNames(RESERVED, "api");
  const kept = new Map(
    former.filter((way) => used.has(idOf(way))).map((way) => [idOf(way), names.keep(way.field)]),
  );
  // As for built-in providers. Its secret then outlasts a new name for its header too.
  const hasOneKey = schemes.filter(([, way]) => way.name).length === 1;
  const signIns = new Map<string, SignIn>();
  for (const [label, way] of ways) {
    const id = idOf(way);
    if (signIns.has(id)) continue;
    const fixed = way.sentAs === "bearer" ? "token" : way.sentAs === "basic" && "password";
    const field = fixed || kept.get(id) || names.claim(hasOneKey ? "apiKey" : label);
    signIns.set(id, { field, ...way });
  }

  const fields = new Map(schemes.map(([label, way]) => [label, signIns.get(idOf(way))?.field]));
  const choices = operations
    .flatMap(({ security }) => listOf(security))
    .map((choice) => Object.keys(objectOrEmpty(choice)).map((name) => fields.get(name)));
  const flows = readFlows(schemesOf(document), servers);
  return (
    [...signIns.values()]
      .map((signIn) => withNeeds(signIn, choices))
      // An OAuth credential holds nothing that a token could need beside it.
      .map((signIn) =>
        signIn.sentAs === "bearer" && !signIn.needs ? { ...signIn, flows } : signIn,
      )
  );
}

function schemesOf(document: JsonObject): [name: string, scheme: JsonObject][] {
  const declared =
    document.securityDefinitions ?? objectOrEmpty(document.components).securitySchemes;
  const schemes = objectOrEmpty(declared);
  return Object.keys(schemes)
    .sort()
    .map((name) => [name, objectOrEmpty(schemes[name])]);
}

function keyParameters(operations: { parameters: unknown[] }[]): [label: string, way: Way][] {
  const ways: [string, Way][] = [];
  for (const parameter of operations.flatMap(({ parameters }) => parameters)) {
    const { name, in: place } = objectOrEmpty(parameter);
    if (typeof name !== "string" || (place !== "header" && place !== "query")) continue;
    if (!KEY_PARAMETER.test(`${place} ${name}`)) continue;
    const label = ways.length === 0 ? "apiKey" : name;
    ways.push([label, { sentAs: place, name }], ["token", { sentAs: "bearer" }]);
  }
  return ways;
}

function idOf({ sentAs, name }: Way): string {
  return `${sentAs} ${name?.toLowerCase()}`;
}

/** Whether every way to call it takes a credential. */
export function isSecured(security: unknown): boolean {
  const choices = listOf(security).map((choice) => Object.keys(objectOrEmpty(choice)));
  return choices.length > 0 && choices.every((names) => names.length > 0);
}

function wayOf(scheme: JsonObject): Way | undefined {
  const type = textOf(scheme.type === "http" ? scheme.scheme : scheme.type)?.toLowerCase();
  const help = shorten(textOf(scheme.description) ?? "", 300) || undefined;
  if (type === "basic") return { sentAs: "basic", help };
  if (type === "bearer" || type === "oauth2" || type === "openidconnect") {
    return { sentAs: "bearer", help };
  }
  const { in: place } = scheme;
  const name = textOf(scheme.name);
  if (!name || (place !== "header" && place !== "query" && place !== "cookie")) return undefined;
  return place === "query" || isCredentialHeader(name) ? { sentAs: place, name, help } : undefined;
}

function withNeeds(signIn: SignIn, choices: (string | undefined)[][]): SignIn {
  const [first = [], ...rest] = choices.filter((fields) => fields.includes(signIn.field));
  const needs = first.filter(
    (field): field is string =>
      field !== undefined && field !== signIn.field && rest.every((other) => other.includes(field)),
  );
  return needs.length > 0 ? { ...signIn, needs } : signIn;
}
