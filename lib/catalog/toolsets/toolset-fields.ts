import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import { decide } from "@/lib/access/tool-policy";
import type { Catalog } from "@/lib/catalog/catalog";
import { invalidArguments } from "@/lib/infra/errors";
import { baseRevisionField, revisionField } from "@/lib/infra/revision";
import { displayName, identifier } from "@/lib/nodes/fields";

const MAX_TOOLS = 200;
const MAX_SLUG_LENGTH = 32;

export const newToolsetSchema = Type.Object({
  name: displayName({ title: "Name" }),
  tools: Type.Array(identifier({ title: "Tool", maxLength: 128 }), {
    title: "Tools",
    description: "Their names. A job's get_job comes along by itself.",
    minItems: 1,
    maxItems: MAX_TOOLS,
  }),
  slug: Type.Optional(
    identifier({
      title: "URL name",
      description: "Letters, digits and hyphens. Left out, it is made from the name.",
      pattern: "^[a-zA-Z0-9]+(-[a-zA-Z0-9]+)*$",
      maxLength: MAX_SLUG_LENGTH,
    }),
  ),
});

export const toolsetChangeSchema = Type.Object({
  name: Type.Optional(newToolsetSchema.properties.name),
  tools: Type.Optional(newToolsetSchema.properties.tools),
  baseRevision: baseRevisionField,
});

export const toolsetSchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  slug: Type.String(),
  url: Type.String({ description: "Its MCP endpoint, which never changes." }),
  tools: Type.Array(Type.String()),
  revision: revisionField,
  mayChange: Type.Boolean({ description: "Whether the caller may edit and delete it." }),
});

export type NewToolset = Static<typeof newToolsetSchema>;
export type ToolsetChange = Static<typeof toolsetChangeSchema>;
export type ToolsetView = Static<typeof toolsetSchema>;

export function slugFor({ name, slug }: NewToolset): string {
  const made = (slug ?? name)
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/-$/, "");
  if (made) return made;
  throw invalidArguments(
    'The name has no letters that a URL can hold. Give a URL name, as "slug".',
  );
}

/** Those that it `had` may stay, even if they have since left the catalogue. */
export function checkTools(
  typed: string[],
  { caller, catalog, had = [] }: { caller: Caller; catalog: Catalog; had?: string[] },
): string[] {
  const names = [...new Set(typed.map((name) => name.toLowerCase()))].sort();
  for (const name of names.filter((candidate) => !had.includes(candidate))) {
    const node = catalog.node(name);
    if (!node || node.provider.unlisted || decide(caller, node) === "deny") {
      throw invalidArguments(`There is no tool "${name}". GET /tools lists them.`);
    }
  }
  return names;
}
