import { FileSource, restoreArguments } from "@/lib/imports/schema/shape";
import { writeJson } from "@/lib/infra/exact-json";
import { isJsonObject, type JsonObject } from "@/lib/infra/json";
import type { NodeFiles } from "@/lib/nodes/files";
import { type FormPart, multipartOf, type Payload, rawBody } from "@/lib/nodes/http/payload";
import type { Binding, BodyBinding } from "./binding";
import { FORM, isConcrete } from "./media-types";
import { toPairs } from "./serialize";
import { type Argument, pairsOf, withStyles } from "./write-request";

export async function writeBody(
  { body }: Binding,
  input: JsonObject,
  files: NodeFiles,
): Promise<Payload | undefined> {
  if (!body) return undefined;
  const { fields = {}, clear = "", others = "" } = body.shape;
  const isGiven = [...Object.keys(fields), clear, others].some(
    (field) => input[field] !== undefined,
  );
  if (!isGiven && !body.isAlwaysSent) return undefined;

  const values = restoreArguments(body.shape, input);
  const value = body.isWhole ? Object.values(values)[0] : values;
  if (body.format === "raw") return writeRaw(body, value, files);

  const given = isJsonObject(value) ? withStyles("query", body, value) : [];
  const hasFile = given.some((field) => [field.value].flat()[0] instanceof FileSource);
  if (hasFile || body.format === "multipart") return writeMultipart(body, given, files);
  if (body.format === "form") return rawBody(pairsOf(given).join("&"), FORM);
  return rawBody(writeJson(value ?? null), body.mediaType);
}

async function writeRaw(
  { mediaType }: BodyBinding,
  value: unknown,
  files: NodeFiles,
): Promise<Payload> {
  const stated = isConcrete(mediaType) ? mediaType : undefined;
  if (!(value instanceof FileSource)) return rawBody(String(value), stated ?? "text/plain");
  const file = await files.open(value.source);
  return rawBody(file, stated ?? file.mediaType);
}

async function writeMultipart(
  body: BodyBinding,
  given: Argument[],
  files: NodeFiles,
): Promise<Payload> {
  const parts: FormPart[] = [];
  const add = (name: string, content: FormPart["content"], mediaType?: string): void => {
    parts.push({ name, content, mediaType });
  };

  for (const { name, value, serialization } of given) {
    const type = new Map(Object.entries(body.partTypes ?? {})).get(name);
    const items = [value].flat();
    const hasStyle = serialization.style !== "form" || !serialization.explode;
    if (hasStyle && !(items[0] instanceof FileSource)) {
      for (const [key, text] of toPairs(name, value, serialization, String)) add(key, text, type);
      continue;
    }
    for (const item of items) {
      if (item instanceof FileSource) add(name, await files.open(item.source));
      else if (typeof item !== "object") add(name, String(item), type);
      else if (item !== null) add(name, writeJson(item), type ?? "application/json");
    }
  }
  return multipartOf(parts);
}
