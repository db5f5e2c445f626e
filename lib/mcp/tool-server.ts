import {
  type CallToolResult,
  type jsonSchemaValidator,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import type { CallRequest, CallServices, Outcome } from "@/lib/calls/call";
import { describeTools, type ToolDescription } from "@/lib/calls/describe-tool";
import type { Pipeline } from "@/lib/calls/pipeline";
import { VERSION } from "@/lib/infra/version";
import type { Provider } from "@/lib/nodes/provider";

export interface ToolServices
  extends Pick<CallServices, "catalog" | "credentials" | "config" | "log"> {
  pipeline: Pipeline;
}

/** Left unset, every `Server` would build a validator for elicitation, which we never ask for. */
const NO_ELICITATION: jsonSchemaValidator = {
  getValidator() {
    throw new Error("Patchbay sends no elicitation requests");
  },
};

/**
 * One provider's MCP server, for one request. The low-level `Server` registers and compiles
 * nothing, so making one takes microseconds.
 */
export function createToolServer(
  services: ToolServices,
  provider: Provider,
  client: Pick<CallRequest, "caller" | "signal" | "finishWrites">,
): Server {
  const server = new Server(
    { name: `patchbay-${provider.id}`, title: `${provider.name} (Patchbay)`, version: VERSION },
    { capabilities: { tools: { listChanged: false } }, jsonSchemaValidator: NO_ELICITATION },
  );

  server.setRequestHandler("tools/list", async () => {
    try {
      return { tools: (await describeTools(services, client.caller, provider)).map(toTool) };
    } catch (error) {
      // The SDK would send the error's own message to the client.
      services.log.error({ err: error }, "Tools could not be listed");
      throw new ProtocolError(ProtocolErrorCode.InternalError, "Tools could not be listed.");
    }
  });

  server.setRequestHandler("tools/call", async ({ params }) => {
    const request: CallRequest = {
      ...client,
      source: "mcp",
      tool: params.name,
      providerId: provider.id,
    };
    return toToolResult(await services.pipeline.call(request, params.arguments));
  });
  return server;
}

function toTool({ node, inputSchema, outputSchema }: ToolDescription): Tool {
  const hints = Object.entries(node.hints).map(([hint, value]) => [`${hint}Hint`, value]);
  return {
    name: node.name,
    title: node.title,
    description: node.description,
    inputSchema: inputSchema as Tool["inputSchema"],
    outputSchema: outputSchema as Tool["outputSchema"],
    annotations: { title: node.title, ...Object.fromEntries(hints) },
  };
}

function toToolResult(outcome: Outcome): CallToolResult {
  if ("result" in outcome) {
    return { content: [{ type: "text", text: outcome.json }], structuredContent: outcome.result };
  }
  const { code, message } = outcome.error;
  if (code === "not_found") throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  // No structuredContent: older clients check it against the output schema even on an error.
  return { isError: true, content: [{ type: "text", text: `${code}: ${message}` }] };
}
