import type { ImportedTool, NodeMaker } from "@/lib/imports/definition";
import type { JsonObject } from "@/lib/infra/json";
import type { OutboundResponse } from "@/lib/infra/outbound/network";
import type { CallContext } from "@/lib/nodes/call-context";
import { sendRequest } from "@/lib/nodes/http/send-request";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { Provider } from "@/lib/nodes/provider";
import type { Binding, SignIn } from "./binding";
import { credentialType } from "./credential";
import { oauthTypes } from "./oauth-credentials";
import { pageUrl, pagingFields } from "./paging";
import { readFailure, readReply } from "./read-reply";
import { writeBody } from "./write-body";
import { writeHeaders } from "./write-request";

/** Replies often differ from their description, and a caller is better served by what came. */
const ANY_OBJECT: JsonSchema = { type: "object" };

/** Nothing is compiled or copied until a tool is called. */
export const openApiNodes: NodeMaker<Binding, SignIn> = (definition) => {
  const { id, name, description, baseUrl, tools } = definition;
  const provider: Provider = {
    id,
    name,
    description,
    credentials: [...oauthTypes(definition), credentialType(definition)],
    credentialUse: tools.every(({ binding }) => binding.isSecured) ? undefined : "if connected",
  };
  return tools.map((tool) => ({
    name: `${id}_${tool.action}`,
    provider,
    title: tool.title,
    description: tool.description,
    hints: tool.hints,
    input: tool.input,
    output: ANY_OBJECT,
    isUnpaged: tool.binding.reply !== "list",
    overrides: tool.binding.reply === "list" ? { cursor: pagingFields(tool.binding) } : undefined,
    slow: movesFiles(tool.binding),
    run: (input, context) => call(baseUrl, tool, input, context),
  }));
};

function movesFiles({ reply, body }: Binding): boolean {
  const fields = Object.values(body?.shape.fields ?? {});
  return reply === "file" || fields.some((field) => (field.each ?? field).is === "file");
}

async function call(
  baseUrl: string,
  { binding, hints }: ImportedTool<Binding>,
  input: JsonObject,
  context: CallContext,
): Promise<unknown> {
  const url = pageUrl(baseUrl, binding, input);
  const headers = writeHeaders(binding, input);
  const payload = (await writeBody(binding, input, context.files))?.asRequest();

  const response = await sendRequest<OutboundResponse>(context, {
    method: binding.method,
    url,
    headers: { ...headers, ...payload?.headers },
    body: payload?.body,
    addressedBy: "user",
    effect: hints.idempotent ? "idempotent" : "write",
    streamsReply: binding.reply === "file",
    // "See Other" is how a server says that a write was carried out.
    read: (response) =>
      response.status < 300 || response.status === 303 || response.status === 304
        ? { value: response }
        : { failure: readFailure(context, response) },
  });
  return readReply(context, binding, url, response);
}
