// The limit: one request in and one out, with no MCP, validation, authentication or history.
import { Pool } from "undici";
import { serveJson } from "./json-server";

const slack = new Pool(String(process.env.SLACK_URL));
const headers = {
  authorization: `Bearer ${process.env.SLACK_TOKEN}`,
  "content-type": "application/json",
};

serveJson(async (_request, body) => {
  const response = await slack.request({
    method: "POST",
    path: "/api/chat.postMessage",
    headers,
    body: JSON.stringify(JSON.parse(body).params.arguments),
  });
  const { channel, ts } = (await response.body.json()) as { channel: string; ts: string };
  return { result: { structuredContent: { items: [{ channel, messageId: ts }] } } };
});
