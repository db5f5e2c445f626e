import type { JsonSchema } from "@/lib/nodes/json-schema";
import { credentialTypesOf, type Provider, type ToolNode } from "@/lib/nodes/provider";

type ReferenceSchema = (type: string) => JsonSchema;
type Labels = Pick<JsonSchema, "description" | "required">;

/** A reference for each of the provider's credential types. */
export function credentialsArgument(
  provider: Provider,
  referenceTo: ReferenceSchema,
  labels?: Labels,
): JsonSchema {
  return {
    type: "object",
    title: "Credentials",
    ...labels,
    properties: Object.fromEntries(provider.credentials.map(({ id }) => [id, referenceTo(id)])),
  };
}

/** A node's input with that argument, if it takes one. */
export function withCredentialsArgument(
  node: ToolNode,
  referenceTo: ReferenceSchema,
  labels?: Labels,
): JsonSchema {
  if (credentialTypesOf(node).length === 0) return node.input;
  const credentials = credentialsArgument(node.provider, referenceTo, labels);
  return { ...node.input, properties: { ...node.input.properties, credentials } };
}
