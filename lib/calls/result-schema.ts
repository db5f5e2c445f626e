import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { ToolNode } from "@/lib/nodes/provider";

export function resultSchema(node: ToolNode): JsonSchema {
  return resultOf(node.output, node.input.properties?.cursor !== undefined);
}

/** What a call answers with, given the schema of one item. */
export function resultOf(item: JsonSchema, isPaged: boolean): JsonSchema {
  const properties: Record<string, JsonSchema> = { items: { type: "array", items: item } };
  if (isPaged) {
    const description = "Pass it as cursor to get the next page.";
    properties.nextCursor = { type: "string", description };
  }
  properties.notice = { type: "string" };
  return { type: "object", properties, required: ["items"] };
}
