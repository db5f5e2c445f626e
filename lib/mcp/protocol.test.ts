import { describe, expect, test } from "vitest";
import { MODERN } from "@/testing/agent";
import { startPatchbay } from "@/testing/patchbay";

const { url, createTeam } = await startPatchbay();
const { admin } = await createTeam();

const name = "system_current_time";
const call = { jsonrpc: "2.0", method: "tools/call", params: { name } };
const initialized = { jsonrpc: "2.0", method: "notifications/initialized" };

function post(message: unknown, headers: Record<string, string> = {}) {
  return fetch(`${url}/system/mcp`, {
    method: "POST",
    headers: { "content-type": "application/json", "x-api-key": admin.key, ...headers },
    body: JSON.stringify(message),
  });
}

describe.each(["2025-03-26", "2025-06-18", "2025-11-25"])("revision %s", (revision) => {
  test("is agreed on, without a session", async () => {
    const clientInfo = { name: "test", version: "1" };
    const params = { protocolVersion: revision, capabilities: {}, clientInfo };
    const response = await post({ jsonrpc: "2.0", id: 0, method: "initialize", params });
    expect(response.headers.has("mcp-session-id")).toBe(false);
    expect((await response.json()).result).toMatchObject({
      protocolVersion: revision,
      capabilities: { tools: { listChanged: false } },
    });
  });

  test("answers a notification with an empty 202", async () => {
    const response = await post(initialized, { "mcp-protocol-version": revision });
    expect([response.status, await response.text()]).toEqual([202, ""]);
  });

  test("pings and calls, whatever session and Accept the client sends", async () => {
    const options = { revision, headers: { "mcp-session-id": "stale", accept: "*/*" } };
    expect((await (await admin.rpc("system", "ping", {}, options)).json()).result).toEqual({});
    expect((await admin.call(name, {}, options)).items).toMatchObject([{ timeZone: "UTC" }]);
  });
});

describe("a batch", () => {
  test("gets an answer for each request, even a cancelled one", async () => {
    const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } };
    const unknown = { ...call, id: "b", params: { name: "absent" } };
    const response = await post([{ ...call, id: 1 }, cancel, unknown]);
    expect(await response.json()).toMatchObject([
      { id: 1, result: { structuredContent: { items: [{ timeZone: "UTC" }] } } },
      { id: "b", error: { code: -32602 } },
    ]);
  });

  test("of one is answered with an array", async () => {
    expect(await (await post([{ ...call, id: 1 }])).json()).toMatchObject([{ id: 1 }]);
  });

  test("of notifications gets 202", async () => {
    expect((await post([initialized, initialized])).status).toBe(202);
  });

  test.each([
    ["is empty", []],
    ["repeats an id", [1, 1].map((id) => ({ ...call, id }))],
    ["holds thousands of calls", Array.from({ length: 2000 }, (_, id) => ({ ...call, id }))],
  ])("that %s is refused whole", async (_name, batch) => {
    const before = await admin.history(1);
    const response = await post(batch);
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32600]);
    expect(await admin.history(1)).toEqual(before);
  });
});

test.each([[null], [7], ["text"], [{}], [[7]], [[null]], [{ id: 1, method: "ping" }]])(
  "the body %j is no JSON-RPC message",
  async (body) => {
    const response = await post(body);
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32600]);
  },
);

describe(`revision ${MODERN}`, () => {
  test.each(["server/discover", "tools/list"])("%s says how it may be cached", async (method) => {
    expect((await (await admin.rpc("system", method, {})).json()).result).toMatchObject({
      resultType: "complete",
      ttlMs: 0,
      cacheScope: "private",
      _meta: { "io.modelcontextprotocol/serverInfo": { name: "patchbay-system" } },
    });
  });

  test.each<Record<string, string>>([
    { "mcp-name": "system_other" },
    { "mcp-method": "tools/list" },
    { "mcp-protocol-version": "2025-11-25" },
  ])("the header %j must agree with the body", async (headers) => {
    const response = await admin.rpc("system", "tools/call", { name }, { headers });
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32020]);
  });

  test("needs _meta", async () => {
    const headers = { "mcp-protocol-version": MODERN, "mcp-method": "tools/call" };
    const response = await post({ ...call, id: 1 }, { ...headers, "mcp-name": name });
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32602]);
  });

  test("names the supported versions to a client from the future", async () => {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2099-01-01",
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const response = await post(
      { jsonrpc: "2.0", id: 1, method: "tools/list", params: { _meta } },
      { "mcp-protocol-version": "2099-01-01", "mcp-method": "tools/list" },
    );
    expect((await response.json()).error).toMatchObject({
      code: -32022,
      data: { supported: expect.arrayContaining([MODERN]) },
    });
  });

  test("has no ping", async () => {
    const response = await admin.rpc("system", "ping", {});
    expect([response.status, (await response.json()).error.code]).toEqual([404, -32601]);
  });

  test("ends subscriptions/listen at once", async () => {
    const notifications = { toolsListChanged: true };
    const response = await admin.rpc("system", "subscriptions/listen", { notifications });
    expect(await response.text()).toContain('"resultType":"complete"');
  });
});
