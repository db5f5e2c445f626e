import { readDocument } from "@/lib/imports/openapi/read-document";
import type { JsonObject } from "@/lib/infra/json";

/** An OpenAPI 3 description of these paths, unless `rest` has a `swagger` field. */
export function describeApi(paths: JsonObject, rest: JsonObject = {}): string {
  const version = rest.swagger
    ? { host: "api.example.com" }
    : { openapi: "3.0.3", servers: [{ url: "https://api.example.com/v1" }] };
  return JSON.stringify({ ...version, info: { title: "Shop", version: "1" }, paths, ...rest });
}

export function readApi(
  paths: JsonObject,
  rest?: JsonObject,
  former?: Parameters<typeof readDocument>[1],
): ReturnType<typeof readDocument> {
  return readDocument({ id: "shop", text: describeApi(paths, rest) }, former);
}

/** A request's body, or a response. */
export function contentOf(schema: unknown, mediaType = "application/json"): JsonObject {
  return { content: { [mediaType]: { schema } } };
}
