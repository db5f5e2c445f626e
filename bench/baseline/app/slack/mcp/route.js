// The baseline: an MCP server as the SDK documents it. Whatever the SDK lets requests share (the
// handler, the schemas and the callbacks) is made once.
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const TOOL_COUNT = 20;

const tools = Array.from({ length: TOOL_COUNT }, (_, index) => ({
  name: index === 0 ? "slack_send_message" : `slack_other_${index}`,
  config: {
    title: "Send message",
    description: "Post a text message to a Slack channel.",
    inputSchema: z.object({
      channel: z.string().describe("Channel ID, or a name such as #general."),
      text: z.string().min(1).describe("The message to post."),
      threadTs: z.string().optional().describe("The messageId of the message to reply to."),
    }),
    outputSchema: z.object({
      items: z.array(z.object({ channel: z.string(), messageId: z.string() })),
    }),
  },
}));

/**
 * @param {{ channel: string, text: string, threadTs?: string }} input
 * @returns {Promise<import("@modelcontextprotocol/server").CallToolResult>}
 */
async function sendMessage({ channel, text, threadTs }) {
  const response = await fetch(`${process.env.SLACK_URL}/api/chat.postMessage`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${process.env.SLACK_TOKEN}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ channel, text, thread_ts: threadTs }),
  });
  const sent = await response.json();
  if (!sent.ok) throw new Error(sent.error);
  const result = { items: [{ channel: sent.channel, messageId: sent.ts }] };
  return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
}

const handler = createMcpHandler(() => {
  const server = new McpServer({ name: "baseline", version: "1.0.0" });
  for (const { name, config } of tools) server.registerTool(name, config, sendMessage);
  return server;
});

/** @param {Request} request */
export function POST(request) {
  return handler.fetch(request);
}
