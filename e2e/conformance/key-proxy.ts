import { request as send } from "node:http";
import { pipeline } from "node:stream";
import type { Agent } from "@/testing/agent";
import { serveOnLoopback } from "@/testing/loopback";

/** The suite cannot send a key, so this adds one. Host and Origin pass through unchanged. */
export async function startKeyProxy(agent: Agent): Promise<string> {
  const { url } = await serveOnLoopback((request, response) => {
    const forwarded = send(agent.url, {
      method: request.method,
      path: request.url,
      headers: { ...request.headers, authorization: `Bearer ${agent.key}` },
    });
    forwarded.on("response", (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      pipeline(answer, response, () => forwarded.destroy());
    });
    forwarded.on("error", () => response.destroy());
    request.pipe(forwarded);
  });
  return url;
}
