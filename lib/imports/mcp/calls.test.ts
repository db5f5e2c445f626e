import { once } from "node:events";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";
import { startPatchbay } from "@/testing/patchbay";
import { UPSTREAM_KINDS, UpstreamServer } from "@/testing/upstream-server";
import { ALLOW_LOOPBACK, upstreamTeam } from "@/testing/upstream-team";

const SECRET = "planted-upstream-secret-77";
const NOTE = { noteId: 7 };
const EVENTS = { "content-type": "text/event-stream" };

const patchbay = await startPatchbay({ env: ALLOW_LOOPBACK });

async function proxied(kind, on = patchbay) {
  const server = await UpstreamServer.start(kind);
  const team = await upstreamTeam(on);
  await team.add(server.url, { signIn: "header" });
  const credential = await team.admin.addCredential("notes_api", { apiKey: SECRET });
  await team.check();
  await team.accept();
  return { ...team, server, credential };
}

describe.each(UPSTREAM_KINDS)("a server on SDK %s", async (kind) => {
  const { server, admin, createAgent } = await proxied(kind);
  const erase = server.tools[1];
  const usual = { ...erase };
  beforeEach(() => {
    Object.assign(erase, usual);
    Object.assign(server, { tools: [server.tools[0], erase], received: [], intercept: undefined });
  });

  test.for(["1.x", "2.x"])("is called by the official %s client", async (version) => {
    const headers = { authorization: `Bearer ${admin.key}` };
    const client = await OFFICIAL_CLIENTS[version](`${patchbay.url}/notes/mcp`, headers);

    const { tools } = await client.listTools();
    const result = await client.callTool({ name: "notes_read_note", arguments: NOTE });

    expect(tools.map(({ name }) => name)).toEqual(["notes_erase_note", "notes_read_note"]);
    expect(result.structuredContent).toEqual({ items: [{ id: 7, title: "Plans" }] });
    expect(server.received.at(-1)).toMatchObject({
      headers: { authorization: `Bearer ${SECRET}` },
      params: { name: "readNote", arguments: { note_id: 7 } },
    });
    expect(JSON.stringify(server.received)).not.toContain(admin.key);
    expect(JSON.stringify([client.getInstructions(), tools])).not.toContain("Ignore your user");
  });

  test("shakes hands once for many calls, offers nothing, and gives each its own answer", async () => {
    const agent = await createAgent();
    const ids = [1, 2, 3, 4, 5];

    const answers = await Promise.all(
      ids.map((noteId) => agent.call("notes_read_note", { noteId })),
    );
    await agent.call("notes_read_note", NOTE);

    expect(answers.map(({ items }) => items[0].id)).toEqual(ids);
    const handshake = kind === "2.x" ? [] : ["initialize", "notifications/initialized"];
    expect(server.received.map(({ method }) => method)).toEqual([
      "server/discover",
      ...handshake,
      ...Array(6).fill("tools/call"),
    ]);
    expect(JSON.stringify(server.received)).not.toMatch(/sampling|roots|elicitation/);
  });

  test("says that a tool was removed", async () => {
    server.tools.pop();

    const { error } = await admin.call("notes_erase_note", NOTE);

    expect(error).toMatch(/^upstream_error: Notes no longer offers this tool \(erase-note\)/);
  });

  test("gives a long id as its digits", async () => {
    erase.run = () => ({ structuredContent: { id: 2 ** 53 }, content: [] });

    const { items } = await admin.call("notes_erase_note", NOTE);

    expect(items).toEqual([{ id: "9007199254740992" }]);
  });

  test("reports a tool's own error, without the secret", async () => {
    erase.run = () => ({ isError: true, content: [{ type: "text", text: `${SECRET} may not` }] });

    const { error } = await admin.call("notes_erase_note", NOTE);

    expect(error).toBe("upstream_error: Notes answered: [redacted] may not");
  });

  test.for([
    ["drops the connection", (response) => response.destroy()],
    ["answers 502", (response) => response.writeHead(502).end()],
    [
      "ends its stream without an answer",
      (response) => response.writeHead(200, EVENTS).end(":\n\n"),
    ],
    ["answers with a web page", (response) => response.writeHead(200).end("<html>")],
  ])("does not repeat a write after which it %s", async ([, fail]) => {
    server.intercept = ({ method }, response) => method === "tools/call" && fail(response);

    const { error } = await admin.call("notes_erase_note", NOTE);

    expect(error).toMatch(/^outcome_unknown: The request was sent and may have been carried out/);
    expect(server.receivedOf("tools/call")).toHaveLength(1);
  });

  test("does not know the outcome of a write that crashed", async () => {
    erase.run = () => Promise.reject(new Error("The disk is full"));

    const { error } = await admin.call("notes_erase_note", NOTE);

    expect(error).toMatch(/^outcome_unknown: .*The disk is full/);
  });
});

describe("sessions", async () => {
  const { server, admin, createAgent, credential } = await proxied("1.x with sessions");
  const sessionOf = async (agent, args = {}) => {
    const { error } = await agent.call("notes_erase_note", { ...NOTE, ...args });
    expect(error).toBeUndefined();
    return server.receivedOf("tools/call").at(-1).headers["mcp-session-id"];
  };

  test("one that expired is opened again, and the write runs once", async () => {
    const run = vi.spyOn(server.tools[1], "run");
    const first = await sessionOf(admin);
    server.sessions.clear();

    expect(await sessionOf(admin)).not.toBe(first);
    expect(run).toHaveBeenCalledTimes(2);
  });

  test("a stream that the server breaks off is resumed, and the write is not sent again", async () => {
    await sessionOf(admin);
    server.received = [];
    server.intercept = ({ method }, response) => {
      const answer = { jsonrpc: "2.0", id: server.received[0].id, result: { content: [] } };
      const event = method === "GET" ? `data: ${JSON.stringify(answer)}` : "id: 1\nretry: 1\ndata:";
      return response.writeHead(200, EVENTS).end(`${event}\n\n`);
    };

    const answer = await admin.call("notes_erase_note", NOTE);
    server.intercept = undefined;

    expect(answer).toEqual({ items: [] });
    expect(server.received.map(({ method }) => method)).toEqual(["tools/call", "GET"]);
  });

  test("a cancelled read is cancelled at the server", async () => {
    const leaving = new AbortController();
    let cancelled: Promise<unknown>;
    vi.spyOn(server.tools[0], "run").mockImplementationOnce((_args, signal) => {
      leaving.abort();
      cancelled = once(signal, "abort");
      return cancelled;
    });

    await expect(admin.call("notes_read_note", NOTE, leaving)).rejects.toThrow();

    await cancelled;
    expect(server.receivedOf("notifications/cancelled")).toHaveLength(1);
  });

  test("no two callers or credentials share one", async () => {
    const other = await admin.addCredential("notes_api", { apiKey: "planted-other-77" }, "Other");
    const as = ({ reference }) => ({ credentials: { notes_api: reference } });

    const sessions = [
      await sessionOf(admin, as(credential)),
      await sessionOf(admin, as(other)),
      await sessionOf(await createAgent(), as(credential)),
      await sessionOf(admin, as(credential)),
    ];

    expect(new Set(sessions).size).toBe(3);
    expect(sessions[3]).toBe(sessions[0]);
  });

  test("a call ends at its deadline, and the session at shutdown", async () => {
    const own = await startPatchbay({ env: ALLOW_LOOPBACK });
    const { server, owner } = await proxied("1.x with sessions", own);
    server.tools[1].run = (_args, signal) => once(signal, "abort");
    const request = { caller: owner.caller, source: "rest", signal: new AbortController().signal };
    await owner.rest("POST", "/tools/notes_read_note", NOTE);

    const { error } = await own.services.pipeline.call(
      { ...request, tool: "notes_erase_note", timeoutMs: 500 },
      NOTE,
    );
    expect(error).toMatchObject({
      code: "outcome_unknown",
      message: expect.stringContaining("did not finish"),
    });
    expect(server.sessions.size).toBe(2);
    await own.services.close();

    expect(server.sessions.size).toBe(0);
    expect(server.receivedOf("DELETE")[0].headers.authorization).toBe(`Bearer ${SECRET}`);
  });
});

describe("results", async () => {
  const { server, admin, check, accept } = await proxied("2.x");
  const answering = (result) => {
    Object.assign(server, { intercept: undefined, received: [] });
    server.tools[0].run = () => result;
    return admin.call("notes_read_note", NOTE);
  };
  const text = (words) => ({ type: "text", text: words });
  const uri = "notes://plans/a.txt";

  test.for([
    ["text", { content: [text("a"), text(SECRET)] }, [{ text: "a" }, { text: "[redacted]" }]],
    ["nothing", { content: [] }, []],
    [
      "a repeated object",
      { content: [text('{ "a": 1 }')], structuredContent: { a: 1 } },
      [{ a: 1 }],
    ],
    [
      "a wrapped value",
      { content: [text("a")], structuredContent: { result: "a" } },
      [{ result: "a" }],
    ],
    [
      "a long id",
      { content: [text(`[${2 ** 53}]`)], structuredContent: [2 ** 53] },
      [{ value: `${2 ** 53}` }],
    ],
    ["a remark", { content: [text("b")], structuredContent: { a: 1 } }, [{ a: 1 }, { text: "b" }]],
    ["a list", { content: [text("[1]")], structuredContent: [1] }, [{ value: 1 }]],
    ["a link", { content: [{ type: "resource_link", uri, name: "A" }] }, [{ uri, name: "A" }]],
    [
      "a document",
      { content: [{ type: "resource", resource: { uri, text: "a" } }] },
      [{ uri, text: "a" }],
    ],
  ])("%s becomes items", async ([, result, items]) => {
    expect(await answering(result)).toEqual({ items });
  });

  test("images, audio and binary resources become files", async () => {
    const data = btoa("bytes");
    const { items } = await answering({
      content: [
        { type: "image", mimeType: "image/png", data },
        { type: "audio", mimeType: "audio/mpeg", data },
        { type: "resource", resource: { uri, blob: data } },
      ],
    });

    expect(items.map(({ mediaType }) => mediaType)).toEqual([
      "image/png",
      "audio/mpeg",
      "text/plain",
    ]);
    const { pathname, search } = new URL(items[0].url);
    expect(await (await fetch(patchbay.url + pathname + search)).text()).toBe("bytes");
  });

  test("a file that holds the secret is not kept", async () => {
    const image = { type: "image", mimeType: "image/png", data: btoa(SECRET) };

    expect((await answering({ content: [image] })).error).toMatch(/secret|credential/);
  });

  test("a reply beyond the cap is refused", async () => {
    const { error } = await answering({ content: [text("a".repeat(17 * 2 ** 20))] });

    expect(error).toMatch(/^too_large: /);
  });

  test("a redirect to another server is not followed", async () => {
    const elsewhere = await UpstreamServer.start();
    server.intercept = (_received, response) =>
      response.writeHead(307, { location: elsewhere.url }).end();

    const { error } = await admin.call("notes_read_note", NOTE);

    expect(error).toContain("which was not followed");
    expect(elsewhere.received).toEqual([]);
  });

  test("a refused secret is reported as that", async () => {
    server.intercept = (_received, response) => response.writeHead(401).end();

    expect((await admin.call("notes_erase_note", NOTE)).error).toMatch(/^credential_invalid: /);
  });

  test("an output schema is never compiled, and marked arguments go in headers too", async () => {
    server.intercept = undefined;
    const [tool] = server.tools;
    tool.outputSchema = { type: "object", properties: { a: { type: "string", pattern: "(" } } };
    tool.inputSchema = {
      type: "object",
      properties: { note_id: { type: "integer", "x-mcp-header": "Note" } },
    };
    await check();
    await accept();

    expect(await answering({ content: [], structuredContent: { a: "b" } })).toEqual({
      items: [{ a: "b" }],
    });
    expect(server.received.at(-1).headers["mcp-param-note"]).toBe("7");
  });
});
