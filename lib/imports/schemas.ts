import Type, { type Static } from "typebox";
import { nullable } from "@/lib/infra/nullable";
import { choice, displayName, identifier } from "@/lib/nodes/fields";
import { IMPORT_KINDS } from "./kinds";

export const ASPECTS = ["description", "input", "hints", "request"] as const;

const hintsSchema = Type.Object(
  {
    readOnly: Type.Optional(Type.Boolean()),
    destructive: Type.Optional(Type.Boolean()),
    idempotent: Type.Optional(Type.Boolean()),
    openWorld: Type.Optional(Type.Boolean()),
  },
  { description: "One that is left out is unknown. A tool then counts as destructive." },
);

const toolChoiceSchema = Type.Object({
  key: Type.String({ description: "What its source calls it, such as GET /pets/{id}." }),
  take: Type.Optional(
    Type.Boolean({
      description:
        "Whether it becomes a tool. For one that changed or went: whether to accept that.",
    }),
  ),
  action: Type.Optional(
    identifier({ title: "Action", description: "Its name is the provider's id, _ and this." }),
  ),
  hints: Type.Optional(hintsSchema),
});

export const choicesSchema = Type.Object({
  name: Type.Optional(displayName({ title: "Name" })),
  operations: Type.Optional(Type.Array(toolChoiceSchema, { maxItems: 20_000 })),
  unlisted: Type.Optional(
    choice(["take", "leave"], {
      description:
        "For new and changed operations that are not in `operations`. By default they are taken " +
        "if that is left out, and left otherwise.",
    }),
  ),
  acceptHints: Type.Optional(
    Type.Boolean({
      description: "Whether the source's hints count. By default an MCP server's do not.",
    }),
  ),
});

export const editSchema = Type.Pick(choicesSchema, ["name", "operations"]);

const toolSchema = Type.Object({
  key: Type.String(),
  action: Type.String(),
  title: Type.String(),
  taken: Type.Boolean(),
  hints: hintsSchema,
  suggestedHints: hintsSchema,
  corrected: Type.Boolean({ description: "An admin gave its hints, so they outlast an import." }),
});

const skippedSchema = Type.Array(Type.Object({ key: Type.String(), reason: Type.String() }));

const dependentSchema = Type.Object({
  kind: choice(["workflow", "toolset", "key", "app", "credential"]),
  id: nullable(Type.String()),
  name: Type.String(),
  how: Type.String({ description: "How it depends on the provider, in words." }),
  tools: Type.Array(Type.String(), {
    description: "Those that it names. Empty if it has them all.",
  }),
});

export const dependentsSchema = Type.Array(dependentSchema);

export const importSummarySchema = Type.Object({
  id: Type.String({ description: "The provider's id." }),
  kind: choice(IMPORT_KINDS),
  name: Type.String(),
  baseUrl: Type.String(),
  sourceUrl: nullable(Type.String()),
  url: Type.String({ description: "Its MCP endpoint." }),
  toolCount: Type.Integer(),
  importedAt: Type.String({ format: "date-time" }),
  previewId: nullable(Type.String({ description: "A later reading that waits to be applied." })),
  isHidden: Type.Boolean({ description: "A built-in provider has since taken its id." }),
});

export const importSchema = Type.Object({
  ...importSummarySchema.properties,
  credentialTypes: Type.Array(Type.String()),
  operations: Type.Array(toolSchema),
  skipped: skippedSchema,
});

export const previewSchema = Type.Object({
  id: Type.String(),
  providerId: Type.String(),
  kind: choice(IMPORT_KINDS),
  name: Type.String(),
  baseUrl: Type.String(),
  isNew: Type.Boolean(),
  formerBaseUrl: nullable(Type.String({ description: "Set if the address changes." })),
  tokenUrls: Type.Array(Type.String(), { description: "Where OAuth secrets go." }),
  signInsChanged: Type.Boolean(),
  operations: Type.Array(
    Type.Object({
      ...toolSchema.properties,
      change: choice(["added", "changed", "removed", "none"]),
      changed: Type.Array(choice(ASPECTS)),
      hintsUnlessAccepted: hintsSchema,
    }),
    { description: "Each as it would be if everything were accepted." },
  ),
  skipped: skippedSchema,
  touches: dependentsSchema,
});

const versionSchema = Type.Object({
  title: Type.String(),
  description: Type.String(),
  hints: hintsSchema,
  input: Type.Unknown(),
  request: Type.Unknown(),
});

export const comparisonSchema = Type.Object({
  before: nullable(versionSchema),
  after: nullable(versionSchema),
});

export type Choices = Static<typeof choicesSchema>;
export type ToolChoice = Static<typeof toolChoiceSchema>;
export type ImportedToolView = Static<typeof toolSchema>;
export type Dependent = Static<typeof dependentSchema>;
export type ImportSummary = Static<typeof importSummarySchema>;
export type ImportView = Static<typeof importSchema>;
export type PreviewView = Static<typeof previewSchema>;
export type Comparison = Static<typeof comparisonSchema>;
