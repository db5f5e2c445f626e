import { type Effect, stricter } from "@/lib/access/policy/effects";
import type { PolicyDocument } from "@/lib/access/policy/policy-document";
import { COLLECTOR } from "./action-names";
import type { Kept, KeptTool } from "./content";
import { isToolOf } from "./provider-id";

/** What a change brings that a policy's names may miss. Tools have their names from now on. */
export interface Succession {
  providerId: string;
  /** The tools that come into use. */
  added: string[];
  /** Those that the source has, whether they are taken or not. */
  present: Set<string>;
  /** The fields that each tool in use no longer has. */
  lostFields: Map<string, string[]>;
}

export function successionOf(before: Kept | undefined, after: Kept): Succession {
  const nameOf = ({ choice }: KeptTool): string => `${after.id}_${choice.action}`;
  const had = new Map(before?.tools.map((tool) => [tool.key, tool]));
  const taken = after.tools.filter(({ choice }) => choice.taken);
  const removed = new Set(after.removedKeys);

  const lostFields = new Map<string, string[]>();
  for (const tool of taken) {
    const fields = Object.keys(had.get(tool.key)?.input.properties ?? {});
    const lost = fields.filter((field) => !Object.hasOwn(tool.input.properties ?? {}, field));
    if (lost.length > 0) lostFields.set(nameOf(tool), lost);
  }
  const present = after.tools.filter(({ key }) => !removed.has(key)).map(nameOf);
  return {
    providerId: after.id,
    added: taken.filter(({ key }) => !had.get(key)?.choice.taken).map(nameOf),
    present: new Set([...present, `${after.id}_${COLLECTOR}`]),
    lostFields,
  };
}

/**
 * What a policy must say of tools from now on, so that it allows no more than it did. Any new tool
 * may be one that is gone under another name, and a rule on arguments cannot be trusted to fit it.
 */
export function inheritedLimits(
  { tools = {}, providers = {}, otherwise = "allow", arguments: rules = [] }: PolicyDocument,
  { providerId, added, present, lostFields }: Succession,
): Record<string, Effect> {
  const effects = new Map(Object.entries(tools));
  const usual = new Map(Object.entries(providers)).get(providerId) ?? otherwise;
  const ruled = new Set(rules.map(({ tool }) => tool));
  const ofGone = [...effects.keys(), ...ruled]
    .filter((name): name is string => isToolOf(providerId, name) && !present.has(name))
    .map((name) => (ruled.has(name) ? "deny" : (effects.get(name) ?? usual)))
    .reduce(stricter, usual);

  const limits: Record<string, Effect> = {};
  for (const name of ofGone === usual ? [] : added) {
    if (!effects.has(name) && !ruled.has(name)) limits[name] = ofGone;
  }
  // A rule that spares the tools without its field would let go of one whose field is renamed.
  const sparing = rules.filter(({ toolsWithoutField }) => toolsWithoutField === "allow");
  for (const [name, lost] of lostFields) {
    const escapes = sparing.some(
      ({ provider, tool, field }) =>
        (provider === providerId || tool === name) && lost.includes(field),
    );
    if (escapes && (effects.get(name) ?? usual) !== "deny") limits[name] = "deny";
  }
  return limits;
}
