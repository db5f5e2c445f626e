import type { Delegates } from "@/lib/access/callers";
import type { Transaction } from "@/lib/access/organization-lock";
import { type Effect, stricter } from "@/lib/access/policy/effects";
import type { PolicyDocument } from "@/lib/access/policy/policy-document";
import type { ApiKey } from "@/lib/infra/database/database";
import { isSame } from "./compare";
import { inheritedLimits, type Succession } from "./succession";

/** `tool` and `provider` give a name as it is from now on, or undefined if it is gone. */
interface Rewriting {
  tool(name: string): string | undefined;
  provider(id: string): string | undefined;
  policy(document: PolicyDocument): PolicyDocument;
}

type Entry = [name: string, effect: Effect];
type Limits = Pick<ApiKey, "providers" | "policy">;

/** A rule would otherwise stop guarding its tool, or speak for whatever takes the name next. */
export function followChanges(
  transaction: Transaction,
  organizationId: string,
  renames: Map<string, string>,
  succession: Succession,
): Promise<Delegates> {
  const rename = (name: string): string => renames.get(name) ?? name;
  return rewriteMentions(transaction, organizationId, {
    tool: rename,
    provider: (id) => id,
    policy(document) {
      // What was said of a renamed tool outranks what an earlier one of that name left behind.
      const effects = Object.entries(document.tools ?? {})
        .sort(([one], [other]) => Number(renames.has(one)) - Number(renames.has(other)))
        .map(([name, effect]): Entry => [rename(name), effect]);
      const rules = document.arguments?.map((rule) => ({
        ...rule,
        tool: rule.tool && rename(rule.tool),
      }));
      const renamed = { ...document, tools: recordOf(effects), arguments: rules };
      const inherited = Object.entries(inheritedLimits(renamed, succession));
      return { ...renamed, tools: recordOf([...effects, ...inherited]) };
    },
  });
}

/** Takes back what gave access to it. What limited it stays, since it may be imported anew. */
export function withdrawProvider(
  transaction: Transaction,
  organizationId: string,
  { providerId, isTool }: { providerId: string; isTool(name: string): boolean },
): Promise<Delegates> {
  return rewriteMentions(transaction, organizationId, {
    tool: (name) => (isTool(name) ? undefined : name),
    provider: (id) => (id === providerId ? undefined : id),
    policy(document) {
      const { otherwise = "allow" } = document;
      const providers = Object.entries(document.providers ?? {}).filter(
        ([id, effect]) => id !== providerId || limits(effect, otherwise),
      );
      const usual = new Map(providers).get(providerId) ?? otherwise;
      const tools = Object.entries(document.tools ?? {}).filter(
        ([name, effect]) => !isTool(name) || limits(effect, usual),
      );
      return { ...document, providers: recordOf(providers), tools: recordOf(tools) };
    },
  });
}

function limits(effect: Effect, usual: Effect): boolean {
  return effect !== "allow" && stricter(effect, usual) === effect;
}

function recordOf(entries: Entry[]): Record<string, Effect> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** In toolsets, keys and grants. Answers with whom to `forget`. */
async function rewriteMentions(
  transaction: Transaction,
  organizationId: string,
  rewriting: Rewriting,
): Promise<Delegates> {
  for (const { id, tools } of await transaction.toolset.findMany({ where: { organizationId } })) {
    const renamed = (tools as string[]).flatMap((name) => rewriting.tool(name) ?? []);
    if (isSame(renamed, tools)) continue;
    const data = { tools: [...new Set(renamed)].sort() };
    await transaction.toolset.update({ where: { id }, data });
  }

  const where = { organizationId, revokedAt: null };
  const keys = await transaction.apiKey.findMany({ where });
  const changed = new Set<string | null>();
  for (const key of keys) {
    const data = rewriteLimits(key, rewriting);
    if (data) changed.add((await transaction.apiKey.update({ where: { id: key.id }, data })).id);
  }
  const grantIds: string[] = [];
  for (const grant of await transaction.grant.findMany({ where })) {
    const data = rewriteLimits(grant, rewriting);
    if (data) grantIds.push((await transaction.grant.update({ where: { id: grant.id }, data })).id);
  }
  const bound = keys.filter(({ id, parentId }) => changed.has(id) || changed.has(parentId));
  return { keyHashes: bound.map(({ hash }) => hash), grantIds };
}

/** Undefined if nothing changes. A list of providers that is left empty allows none. */
function rewriteLimits(
  holder: Limits,
  rewriting: Rewriting,
): { providers?: string[]; policy: string | null } | undefined {
  const providers = (holder.providers as string[] | null)?.flatMap(
    (id) => rewriting.provider(id) ?? [],
  );
  const document: PolicyDocument = JSON.parse(holder.policy ?? "{}");
  const rewritten = rewriting.policy(document);
  if (isSame(rewritten, document) && isSame(providers, holder.providers)) return undefined;
  const text = JSON.stringify(rewritten);
  return { providers, policy: text === "{}" ? null : text };
}
