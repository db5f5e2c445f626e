import { createServer, type IncomingMessage } from "node:http";

/** Serves on PORT with as little work as Node allows. Text is sent as it is, the rest as JSON. */
export function serveJson(answer: (request: IncomingMessage, body: string) => unknown): void {
  createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    let body = "";
    request.setEncoding("utf8").on("data", (chunk) => {
      body += chunk;
    });
    request.on("end", async () => {
      const value = request.url === "/livez" ? "ok" : await answer(request, body);
      const isText = typeof value === "string";
      response.setHeader("content-type", isText ? "text/plain" : "application/json");
      response.end(isText ? value : JSON.stringify(value));
    });
  }).listen(Number(process.env.PORT), "127.0.0.1");
}
