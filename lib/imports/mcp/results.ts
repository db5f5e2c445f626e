import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { PatchbayError } from "@/lib/infra/errors";
import { readJson } from "@/lib/infra/exact-json";
import { isJsonObject, type JsonObject, parseJson } from "@/lib/infra/json";
import type { CallContext } from "@/lib/nodes/call-context";
import { quote } from "./quote";

const MAX_FILES = 20;

/** A tool's result as items: its structured content, then each block that says something more. */
export async function itemsOf(context: CallContext, result: CallToolResult): Promise<JsonObject[]> {
  const { vendor, writes, readOnly } = context;
  const { content = [], structuredContent, isError } = result;
  if (isError) {
    if (!readOnly) writes.refused();
    const texts = content.flatMap((block) => (block.type === "text" ? block.text : []));
    const words = texts.join("\n") || JSON.stringify(structuredContent ?? "no reason given");
    throw new PatchbayError("upstream_error", `${vendor} answered: ${quote(context, words)}`);
  }
  if (!readOnly) writes.accepted();
  if (content.filter(isFile).length > MAX_FILES) {
    throw new PatchbayError("too_large", `${vendor} answered with more than ${MAX_FILES} files.`);
  }

  const items = structuredItems(structuredContent);
  for (const block of content) {
    if (!repeats(block, structuredContent)) items.push(await itemOf(context, block));
  }
  return items;
}

function structuredItems(content: unknown): JsonObject[] {
  if (content == null) return [];
  // For its limit on depth, which later stages rely on.
  const values = [parseJson(JSON.stringify(content), "The reply")].flat();
  return values.map((value) => (isJsonObject(value) ? value : { value }));
}

/** Servers repeat structured content as text, and some wrap a plain value as its only field. */
function repeats(block: ContentBlock, structured: unknown): boolean {
  if (block.type !== "text" || structured == null) return false;
  const values = isJsonObject(structured) ? Object.values(structured) : [];
  const parsed = readJson(block.text);
  return [structured, ...(values.length === 1 ? values : [])].some(
    (value) => value === block.text || isDeepStrictEqual(value, parsed),
  );
}

function isFile(block: ContentBlock): boolean {
  return "data" in block || (block.type === "resource" && "blob" in block.resource);
}

async function itemOf({ files }: CallContext, block: ContentBlock): Promise<JsonObject> {
  const save = (name: string, mediaType: string | undefined, base64: string) =>
    files.save({ name, mediaType, content: Buffer.from(base64, "base64") });

  switch (block.type) {
    case "text":
      return { text: block.text };
    case "image":
    case "audio":
      return save(block.type, block.mimeType, block.data);
    case "resource_link": {
      const { uri, name, description, mimeType: mediaType } = block;
      return { uri, name, description, mediaType };
    }
    case "resource": {
      const { resource } = block;
      const { uri, mimeType: mediaType } = resource;
      if ("text" in resource) return { uri, mediaType, text: resource.text };
      const name = URL.parse(uri)?.pathname.split("/").at(-1) || "resource";
      return { uri, ...(await save(name, mediaType, resource.blob)) };
    }
  }
}
