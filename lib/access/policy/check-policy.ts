import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "@/lib/catalog/catalog";
import { invalidArguments } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { ToolNode } from "@/lib/nodes/provider";
import { forbidsField } from "./describe-rule";
import type { Effect } from "./effects";
import { hasField } from "./policy";
import type { ArgumentRule, PolicyDocument } from "./policy-document";
import { tighten } from "./rule-schema";

const MAX_CHARACTERS = 64_000;
const MAX_PATTERNS = 100;

/**
 * The text to store, or null for a policy that limits nothing. A misspelt name would leave its
 * tool unguarded, so every name must exist, unless the `stored` policy has it: its tool may return.
 */
export function checkPolicy(
  given: PolicyDocument,
  catalog: Catalog,
  stored: string | null = null,
): string | null {
  const held: PolicyDocument = JSON.parse(stored ?? "{}");
  // An import can pass a limit on to more tools than a person could name.
  const added = Object.entries(given.tools ?? {}).filter(([name]) => !held.tools?.[name]);
  const json = JSON.stringify({ ...given, tools: Object.fromEntries(added) });
  if (json.length > MAX_CHARACTERS) {
    throw invalidArguments(`A policy can be at most ${MAX_CHARACTERS} characters of JSON.`);
  }
  if (json.split('"pattern":').length - 1 > MAX_PATTERNS) {
    throw invalidArguments(`A policy can hold at most ${MAX_PATTERNS} patterns.`);
  }

  const rules = given.arguments?.map(
    (rule, at) =>
      held.arguments?.find((kept) => isSameRule(kept, rule)) ??
      checkRule(rule, `arguments.${at}`, catalog),
  );
  const text = JSON.stringify({
    otherwise: given.otherwise === "allow" ? undefined : given.otherwise,
    providers: checkNames(given.providers, held.providers, (id) => requireProvider(id, catalog)),
    tools: checkNames(given.tools, held.tools, (name) => requireTool(name, catalog).name),
    credentials: given.credentials && [...new Set(given.credentials)],
    arguments: rules?.length ? rules : undefined,
  });
  return text === "{}" ? null : text;
}

function isSameRule(one: ArgumentRule, other: ArgumentRule): boolean {
  const defaults = { ifLeftOut: "deny", toolsWithoutField: "deny" };
  return isDeepStrictEqual({ ...defaults, ...one }, { ...defaults, ...other });
}

function checkNames(
  effects: Record<string, Effect> = {},
  held: Record<string, Effect> = {},
  spell: (typed: string) => string,
): Record<string, Effect> | undefined {
  const checked = new Map<string, Effect>();
  for (const [typed, effect] of Object.entries(effects)) {
    const name = Object.hasOwn(held, typed) ? typed : spell(typed);
    if (checked.has(name)) throw invalidArguments(`The policy names ${name} twice.`);
    checked.set(name, effect);
  }
  return checked.size > 0 ? Object.fromEntries(checked) : undefined;
}

function checkRule(rule: ArgumentRule, path: string, catalog: Catalog): ArgumentRule {
  if ((rule.provider === undefined) === (rule.tool === undefined)) {
    throw invalidArguments(`"${path}" needs either a "provider" or a "tool".`);
  }
  const provider = rule.provider && requireProvider(rule.provider, catalog);
  const tool = rule.tool ? requireTool(rule.tool, catalog) : undefined;
  const nodes = tool ? [tool] : catalog.nodesOf(provider ?? "");
  const { field, schema } = rule;

  const fields = nodes
    .filter((node) => !node.collectsJobs && hasField(node, field))
    .flatMap(({ input }) => input.properties?.[field] ?? []);
  if (fields.length === 0) {
    const known = new Set(nodes.flatMap(({ input }) => Object.keys(input.properties ?? {})));
    throw invalidArguments(
      `${tool?.name ?? provider} has no field "${field}". The fields are: ${[...known].join(", ") || "none"}.`,
    );
  }
  const tight = tighten(schema, `${path}.schema`);
  if (!forbidsField(schema) && !fields.some((candidate) => canMatch(tight, candidate))) {
    throw invalidArguments(
      `"${path}.schema" can never match: "${field}" is of the type ${fields[0]?.type}.`,
    );
  }
  return { ...rule, provider, tool: tool?.name };
}

function canMatch(schema: JsonObject, field: JsonSchema): boolean {
  const { type } = field.items && schema.type !== "array" ? field.items : field;
  const family = (name: unknown): unknown => (name === "integer" ? "number" : name);
  const values = Array.isArray(schema.enum) ? schema.enum : "const" in schema ? [schema.const] : [];
  const types = schema.type ? [schema.type] : values.map((value) => typeof value);
  return !type || types.every((wanted) => family(wanted) === family(type));
}

function requireProvider(typed: string, catalog: Catalog): string {
  const provider = catalog.provider(typed.trim().toLowerCase());
  if (provider) return provider.id;
  throw invalidArguments(
    `There is no provider "${typed.slice(0, 100)}". GET /providers lists them.`,
  );
}

function requireTool(typed: string, catalog: Catalog): ToolNode {
  const node = catalog.node(typed.trim().toLowerCase());
  if (node) return node;
  throw invalidArguments(`There is no tool "${typed.slice(0, 100)}". GET /tools lists them.`);
}
