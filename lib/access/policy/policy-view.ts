import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import { can } from "@/lib/access/permissions";
import { decide, decideByLevel, permissionFor } from "@/lib/access/tool-policy";
import type { Catalog } from "@/lib/catalog/catalog";
import type { Reach } from "@/lib/catalog/servers";
import { suitedTo } from "@/lib/credentials/credentials";
import type { Credential } from "@/lib/infra/database/database";
import { revisionField, revisionOf } from "@/lib/infra/revision";
import { choice } from "@/lib/nodes/fields";
import type { ToolNode } from "@/lib/nodes/provider";
import { describeRule } from "./describe-rule";
import { EFFECTS } from "./effects";
import { policySchema } from "./policy-document";

const named = { id: Type.String(), name: Type.String() };

const toolSchema = Type.Object({
  name: Type.String(),
  title: Type.String(),
  effect: choice(EFFECTS),
  reason: Type.Optional(Type.String({ description: "Why it asks, or is denied." })),
  rules: Type.Array(Type.String(), { description: "What its arguments must meet, in words." }),
  fields: Type.Array(
    Type.Object({
      name: Type.String(),
      type: Type.String({ description: "For a list, its items'." }),
    }),
  ),
});

export const policyViewSchema = Type.Object({
  holder: Type.Object({ ...named, isActive: Type.Boolean() }),
  policy: policySchema,
  revision: revisionField,
  accounts: Type.Array(Type.Object({ ...named, type: Type.String() }), {
    description: "The credentials that the policy can name.",
  }),
  providers: Type.Array(
    Type.Object({
      ...named,
      accounts: Type.Optional(
        Type.Array(Type.String(), { description: "The names of those that it may use." }),
      ),
      tools: Type.Array(toolSchema),
    }),
    { description: "What it can do now, with every limit applied." },
  ),
});

export type PolicyView = Static<typeof policyViewSchema>;

/** A key or a grant whose policy is read or set. */
export interface Holder {
  caller: Caller;
  /** The path of the one server that a grant may call, and which tools that has. */
  server?: string;
  reach?: Reach;
  policy: string | null;
  isActive: boolean;
}

interface Accounts {
  /** Those that the holder may use. */
  usable: Credential[];
  /** Those that the reader may see. */
  visible: Credential[];
}

export function viewPolicy(catalog: Catalog, holder: Holder, accounts: Accounts): PolicyView {
  const { caller, isActive } = holder;
  const nameOf = ({ id, name }: Credential): string =>
    accounts.visible.some((row) => row.id === id) ? name : "A private account";
  return {
    holder: { id: caller.id, name: caller.name, isActive },
    policy: JSON.parse(holder.policy ?? "{}"),
    revision: revisionOf(holder.policy),
    accounts: accounts.visible
      .filter(({ privateToId }) => privateToId === null || privateToId === caller.userId)
      .map(({ id, name, type }) => ({ id, name, type })),
    providers: catalog.providers.map((provider) => ({
      id: provider.id,
      name: provider.name,
      accounts:
        provider.credentials.length > 0
          ? suitedTo(provider, accounts.usable).map(nameOf)
          : undefined,
      tools: catalog.nodesOf(provider.id).map((node) => viewTool(holder, node)),
    })),
  };
}

function viewTool(
  { caller, isActive, server, reach }: Holder,
  node: ToolNode,
): Static<typeof toolSchema> {
  const mayRun = isActive && can(caller, permissionFor(node)) && (!server || reach?.serves(node));
  const effect = mayRun ? decide(caller, node) : "deny";
  const rules = caller.policies.flatMap((policy) => policy.rulingOn(node).rules);
  const reason = mayRun ? whyLimited(caller, node) : "It has no access to this tool.";
  return {
    name: node.name,
    title: node.title,
    effect,
    reason: effect === "allow" ? undefined : reason,
    rules: effect === "deny" ? [] : rules.map(describeRule),
    fields: Object.entries(node.input.properties ?? {}).map(([name, field]) => ({
      name,
      type: (field.items ?? field).type ?? "string",
    })),
  };
}

function whyLimited(caller: Caller, node: ToolNode): string {
  const effect = decide(caller, node);
  if (decideByLevel(caller, node) === effect) {
    return effect === "ask"
      ? "It is destructive, and the access level is ask."
      : "By its access level or its providers.";
  }
  const lacksField = caller.policies.some((policy) => policy.rulingOn(node).lacksField);
  if (lacksField) return "It lacks a field that a rule is about.";
  return caller.parentId ? "By its policy, or that of the key that made it." : "By its policy.";
}
