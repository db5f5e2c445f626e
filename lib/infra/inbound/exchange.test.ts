import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { describe, expect, test, vi } from "vitest";
import { MODERN, mcpRequest } from "@/testing/agent";
import { startPatchbay } from "@/testing/patchbay";
import { MAX_BODY_BYTES } from "./exchange";
import { answerWebRequest } from "./web-door";

const { url, services, logs, createTeam } = await startPatchbay();
const { admin } = await createTeam();
const endpoint = `${url}/system/mcp`;
const listing = mcpRequest("tools/list", {}, MODERN);
const headers = { ...listing.headers, host: "localhost", "x-api-key": admin.key };
const oversized = listing.body.padEnd(MAX_BODY_BYTES + 1);

describe.each<[string, (request: Request) => Promise<Response>]>([
  ["the fast door", fetch],
  ["a route handler", (request) => answerWebRequest(services.endpoints.mcp, request)],
])("%s", (_name, send) => {
  const post = (body: BodyInit) =>
    send(new Request(endpoint, { method: "POST", headers, body, duplex: "half" } as RequestInit));

  test.each<[string, () => BodyInit, number, RegExp]>([
    ["malformed JSON", () => '{"jsonrpc":', 400, /not valid JSON/],
    ["an empty body", () => "", 400, /not valid JSON/],
    ["absurd nesting", () => "[".repeat(1_000_000), 400, /nested more than 64 levels/],
    ["Latin-1 text", () => Buffer.from('"Grüße"', "latin1"), 400, /not UTF-8/],
    ["over 4 MiB with a length", () => oversized, 413, /larger than 4 MiB/],
    ["over 4 MiB in chunks", () => new Blob([oversized]).stream(), 413, /larger than 4 MiB/],
  ])("refuses %s, and goes on", async (_case, body, status, message) => {
    const response = await post(body());
    expect(response.status).toBe(status);
    expect((await response.json()).error.message).toMatch(message);
    expect((await post(listing.body)).status).toBe(200);
  });

  test.each([
    ["a BOM and CRLF", () => `\uFEFF${listing.body}\r\n`],
    ["exactly 4 MiB", () => oversized.slice(0, -1)],
  ])("accepts a body with %s", async (_case, body) => {
    expect((await (await post(body())).json()).result.tools).not.toHaveLength(0);
  });
});

test("a client that leaves in mid-upload is not logged as an error", async () => {
  const authenticate = vi.spyOn(services.apiKeys, "authenticate");
  const upload = httpRequest(endpoint, { method: "POST", headers });
  upload.write("{");
  await vi.waitFor(() => expect(authenticate).toHaveResolved(), 10_000);

  await once(upload.destroy(), "error");

  expect(await admin.listTools("system")).not.toHaveLength(0);
  expect(logs).toEqual([]);
});
