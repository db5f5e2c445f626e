import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { LEGACY, MODERN } from "@/testing/agent";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";
import { addTrigger } from "@/testing/triggers";
import { now, SECRET, VENDORS } from "@/testing/webhook-samples";
import { EACH_DOOR } from "./doors";
import { HELLO, POSTED, SENT, SLACK_TOKEN, startSlackTeam } from "./slack-team";

const METRICS_TOKEN = "a-token-for-the-scraper";
const OVERSIZED = JSON.stringify({ text: "x".repeat(4 * 1024 * 1024) });

describe.each(EACH_DOOR)("through the %s", async (_door, args) => {
  const { server, settings, admin, slack } = await startSlackTeam(args, {
    PATCHBAY_MAX_CONCURRENT_CALLS: "1",
    PATCHBAY_LOG_LEVEL: "debug",
    PATCHBAY_METRICS_TOKEN: METRICS_TOKEN,
  });
  const headers = { authorization: `Bearer ${admin.key}` };

  beforeEach(() => slack.answer(POSTED));

  test.each(Object.entries(OFFICIAL_CLIENTS))(
    "the official %s client lists and calls",
    async (_, connect) => {
      const client = await connect(`${server.url}/slack/mcp`, headers);

      const { tools } = await client.listTools();
      const result = await client.callTool({ name: "slack_send_message", arguments: HELLO });

      expect(tools.map(({ name }) => name)).toContain("slack_send_message");
      expect(result.structuredContent).toEqual(SENT);
      expect(slack.requests).toMatchObject([
        { headers: { authorization: `Bearer ${SLACK_TOKEN}` }, json: HELLO },
      ]);
    },
  );

  test("a call keeps its request's id, and shows in the metrics", async () => {
    const given = { "x-request-id": "from-the-client" };
    const answer = await admin.fetch("POST", "/tools/system_current_time", {}, given);
    const scraped = await fetch(`${server.url}/metrics`, {
      headers: { authorization: `Bearer ${METRICS_TOKEN}` },
    });

    expect(answer.headers.get("x-request-id")).toBe("from-the-client");
    expect(await admin.history(1)).toMatchObject([{ requestId: "from-the-client" }]);
    expect(await scraped.text()).toContain('{provider="system",status="succeeded",code="none"} 1');
  });

  test("a webhook is verified over its raw bytes, and starts one run", async () => {
    const hook = await addTrigger(admin, "stripe", VENDORS.stripe.settings);
    const body = `\uFEFF${JSON.stringify({ ...VENDORS.stripe.payload, note: "Grüße" }, null, 3)}\r\n`;
    const signed = VENDORS.stripe.headers(body, SECRET, now());

    const statuses = [];
    for (const sent of [body, body, body.trim()])
      statuses.push((await hook.post(sent, signed)).status);

    expect(statuses).toEqual([200, 200, 401]);
    expect(await hook.runItems()).toEqual([[VENDORS.stripe.item]]);
  });

  test.each([MODERN, LEGACY])("a disconnect in %s frees the only slot", async (revision) => {
    slack.answer("hang", POSTED);
    const client = new AbortController();
    const abandoned = admin.call("slack_send_message", HELLO, { revision, signal: client.signal });
    await expect.poll(() => slack.requests, { timeout: 20_000 }).toHaveLength(1);

    client.abort();

    await expect(abandoned).rejects.toThrow("aborted");
    expect(await admin.call("slack_send_message", HELLO)).toEqual(SENT);
  });

  describe.each(["/slack/mcp", "/api/v1/credentials"])("%s", (target) => {
    test.each([
      ["malformed JSON", () => '{"jsonrpc":', 400, "not valid JSON"],
      ["absurd nesting", () => "[".repeat(1_000_000), 400, "levels deep"],
      ["over 4 MiB", () => OVERSIZED, 413, "larger than 4 MiB"],
      ["over 4 MiB in chunks", () => new Blob([OVERSIZED]).stream(), 413, "larger than 4 MiB"],
    ])("refuses %s, and the server goes on", async (_what, body, status, message) => {
      const response = await fetch(server.url + target, {
        method: "POST",
        headers: { ...headers, "content-type": "application/json" },
        body: body(),
        duplex: "half",
      });

      expect(response.status).toBe(status);
      expect(await response.text()).toContain(message);
      expect(await admin.call("slack_send_message", HELLO)).toEqual(SENT);
    });
  });

  test("no secret is in a reply, history, the process's output or its data folder", async () => {
    slack.answer(
      { json: { ok: false, error: `unheard_of ${SLACK_TOKEN}` } },
      { status: 500, body: `Cannot read ${encodeURIComponent(SLACK_TOKEN)}` },
      { json: { ...POSTED.json, channel: SLACK_TOKEN } },
      "reset",
    );
    const replies = [];
    for (const text of ["Hello", "Hello", `${SLACK_TOKEN} ${admin.key}`, "Hello"]) {
      replies.push(await admin.call("slack_send_message", { channel: "C1", text }));
    }
    expect(slack.requests).toHaveLength(4);
    const misspelt = { type: "slack_oauth2", name: "Other", data: { token: SLACK_TOKEN } };
    replies.push(await admin.rest("POST", "/credentials", misspelt));
    replies.push(await admin.rest("GET", "/credentials"), await admin.history());

    const places = { replies: JSON.stringify(replies), output: server.output() };
    for (const name of await readdir(settings.PATCHBAY_DATA_DIR)) {
      places[name] = await readFile(path.join(settings.PATCHBAY_DATA_DIR, name), "latin1");
    }
    const secrets = [SLACK_TOKEN, encodeURIComponent(SLACK_TOKEN), btoa(SLACK_TOKEN), admin.key];
    const leaks = Object.keys(places).filter((name) =>
      secrets.some((secret) => places[name].includes(secret)),
    );
    expect("patchbay.db" in places).toBe(!settings.DATABASE_URL);
    expect(leaks).toEqual([]);
  });
});
