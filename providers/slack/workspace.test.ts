import { describe, expect, test } from "vitest";
import type { SeenRequest } from "@/testing/fake-vendor";
import { startProvider } from "@/testing/provider";

const { call, vendor } = await startProvider("slack", {
  origins: ["https://slack.com"],
  credential: { accessToken: "xoxb-2-token" },
});

const TS = "1712345678.000100";

function ok(fields = {}, nextCursor = "") {
  return { json: { ok: true, ...fields, response_metadata: { next_cursor: nextCursor } } };
}

const queries = () => vendor.requests.map((request) => request.query);

describe("channels", () => {
  test("are listed a page at a time", async () => {
    const general = { id: "C1", name: "general", is_member: true, topic: { value: "Q&amp;A" } };
    vendor.answer(ok({ channels: [{ ...general, purpose: { value: "" } }] }, "dGhyZWU="));

    expect(await call("slack_list_channels", { limit: 1, cursor: "dHdv+=" })).toEqual({
      items: [{ channel: "C1", name: "general", joined: true, topic: "Q&A" }],
      nextCursor: "dGhyZWU=",
    });
    const types = "public_channel,private_channel";
    expect(queries()).toEqual([{ types, exclude_archived: "true", limit: "1", cursor: "dHdv+=" }]);
  });

  test("are created under the name that Slack allows", async () => {
    vendor.answer(ok({ channel: { id: "C9", name: "büro-party", is_private: true } }));

    const answer = await call("slack_create_channel", { name: "#Büro Party", private: true });

    expect(answer.items).toEqual([{ channel: "C9", name: "büro-party", private: true }]);
    expect(vendor.requests).toMatchObject([
      { path: "/api/conversations.create", json: { name: "büro-party", is_private: true } },
    ]);
  });

  test.each(["#büro", "Büro", "bu\u0308ro"])("%s is found past empty pages", async (channel) => {
    vendor.answer(
      ok({ channels: [] }, "two"),
      ok({ channels: [{ id: "C1", name: "büro-party" }] }),
      ok({ channels: [{ id: "C2", name: "büro" }] }),
      ok(),
    );

    const answer = await call("slack_archive_channel", { channel });

    expect(answer).toEqual({ items: [{ channel: "C2" }] });
    expect(vendor.requests).toMatchObject([
      { query: { types: "public_channel" } },
      { query: { types: "public_channel", cursor: "two" } },
      { query: { types: "private_channel" } },
      { path: "/api/conversations.archive", json: { channel: "C2" } },
    ]);
  });

  test("a name that matches nothing archives nothing", async () => {
    vendor.answer(ok({ channels: [{ id: "C1", name: "general" }] }));
    const { error } = await call("slack_archive_channel", { channel: "#genral" });
    expect(error).toMatch(/^invalid_arguments: .*#genral.*slack_list_channels/);
    expect(vendor.requests.map((request) => request.method)).toEqual(["GET", "GET"]);
  });
});

describe("reading", () => {
  test("messages come back decoded and compact", async () => {
    const messages = [
      {
        ts: TS,
        user: "U1",
        text: "a &lt; b &amp;&amp; &amp;lt;",
        reactions: [{ name: "eyes", count: 1, users: ["U2"] }],
        files: [{ name: "Übersicht.pdf" }, { mode: "tombstone" }],
      },
      { ts: "1712345600.000200", text: "", username: "CI", attachments: [{ fallback: "Failed" }] },
    ];
    vendor.answer(ok({ messages }));

    const after = "2024-04-05T02:00:00+02:00";
    const { items } = await call("slack_read_channel", { channel: "C1", after });

    expect(queries()).toEqual([{ channel: "C1", oldest: "1712275200", limit: "30" }]);
    expect(items).toEqual([
      {
        messageId: TS,
        sentAt: "2024-04-05T19:34:38.000Z",
        userId: "U1",
        text: "a < b && &lt;",
        reactions: [{ emoji: "eyes", count: 1 }],
        fileNames: ["Übersicht.pdf"],
      },
      expect.objectContaining({ appName: "CI", text: "Failed" }),
    ]);
  });

  test("an alert's blocks and attachments follow its text", async () => {
    const mrkdwn = (text) => ({ type: "mrkdwn", text });
    const blocks = [
      { type: "section", text: mrkdwn("Alert"), fields: [mrkdwn("Disk &gt; 90%")] },
      { type: "context", elements: [mrkdwn("since noon")] },
      { type: "rich_text", elements: [{ type: "text", text: "Alert" }] },
    ];
    const attachments = [{ fallback: "db", fields: [{ title: "Host", value: "db" }] }];
    vendor.answer(ok({ messages: [{ ts: TS, text: "Alert", blocks, attachments }] }));
    expect((await call("slack_read_channel", { channel: "C1" })).items).toMatchObject([
      { text: "Alert\nDisk > 90%\nsince noon\nHost: db" },
    ]);
  });

  test("tables, cards and rich text that says more than the text are read too", async () => {
    const rich = (...elements) => ({
      type: "rich_text",
      elements: [{ type: "rich_text_section", elements }],
    });
    const words = (text) => ({ type: "text", text });
    const blocks = [
      rich(words("Sales"), words(" & costs")),
      rich(words("Ask "), { type: "user", user_id: "U1" }, words(" about &lt;")),
      rich({ type: "link", url: "https://example.com/q1" }, { type: "broadcast", range: "here" }),
      { type: "card", title: { type: "mrkdwn", text: "Q1" }, body: { type: "mrkdwn", text: "Up" } },
      { type: "actions", elements: [{ type: "button", text: { type: "plain_text", text: "OK" } }] },
    ];
    const rows = [[rich(words("May")), null, { type: "raw_text", text: "12" }]];
    const attachments = [{ fallback: "[no preview]", blocks: [{ type: "table", rows }] }];
    vendor.answer(ok({ messages: [{ ts: TS, text: "*Sales* &amp; costs", blocks, attachments }] }));
    expect((await call("slack_read_channel", { channel: "C1" })).items).toMatchObject([
      {
        text: "*Sales* & costs\nAsk <@U1> about &lt;\n<https://example.com/q1><!here>\nQ1\nUp\nMay |  | 12",
      },
    ]);
  });

  test("a page too large for a model is given in pieces, with nothing lost", async () => {
    const messages = ["3.0", "2.0", "1.0"].map((ts) => ({ ts, text: "a".repeat(12_000) }));
    vendor.answer(ok({ messages }));

    const first = await call("slack_read_channel", { channel: "C1" });
    const rest = await call("slack_read_channel", {
      channel: "C1",
      cursor: first.nextCursor,
    });

    expect(first.items).toMatchObject([{ messageId: "3.0" }, { messageId: "2.0" }]);
    expect(rest.items).toMatchObject([{ messageId: "1.0" }]);
    expect(queries()).toEqual(Array(2).fill({ channel: "C1", limit: "30" }));
  });

  test("a thread's first message is not repeated on later pages", async () => {
    vendor.answer(ok({ messages: [{ ts: TS }, { ts: "1712345699.000100" }] }));
    const thread = { channel: "C1", threadTs: TS };

    const { items } = await call("slack_read_thread", { ...thread, cursor: "two" });

    expect(items).toMatchObject([{ messageId: "1712345699.000100" }]);
    expect(queries()).toEqual([{ channel: "C1", ts: TS, limit: "50", cursor: "two" }]);
  });

  test("a reply without its list is a failure, not an empty channel", async () => {
    vendor.answer(ok());
    const { error } = await call("slack_read_channel", { channel: "C1" });
    expect(error).toMatch(/^upstream_error: .*no messages/);
  });
});

describe("finding people", () => {
  const lead = { id: "U1", name: "lead", tz: null, profile: { real_name: "Équipe Lead" } };

  test.each([
    ["lead+a@example.com", "users.lookupByEmail", { email: "lead+a@example.com" }],
    ["U012AB3CD", "users.info", { user: "U012AB3CD" }],
    ["<@W1>", "users.info", { user: "W1" }],
  ])("%s is looked up with %s", async (query, method, sent) => {
    vendor.answer(ok({ user: lead }));
    const { items } = await call("slack_find_user", { query });
    expect(items).toEqual([{ userId: "U1", name: "Équipe Lead" }]);
    expect(vendor.requests).toMatchObject([{ method: "GET", path: `/api/${method}`, query: sent }]);
  });

  test("a name matches active people on every page, whatever its case and accents", async () => {
    const others = [
      { id: "U2", name: "support" },
      { ...lead, id: "U3", deleted: true },
      { ...lead, id: "U4" },
    ];
    vendor.answer(({ query }) =>
      query.cursor ? ok({ members: others }) : ok({ members: [lead] }, "two"),
    );
    const search = { query: "@LEAD equipe", limit: 1 };

    const first = await call("slack_find_user", search);
    const second = await call("slack_find_user", { ...search, cursor: first.nextCursor });

    expect(first.items).toMatchObject([{ userId: "U1" }]);
    expect(second).toEqual({ items: [{ userId: "U4", name: "Équipe Lead" }] });
  });
});

test("from names alone: answer the on-call engineer's question in #incidents", async () => {
  const question = { ts: TS, user: "U7", text: "Is the fix out?" };
  const notFound = { json: { ok: false, error: "channel_not_found" } };
  const workspace: Record<string, (request: SeenRequest) => { json: unknown }> = {
    "users.list": () => ok({ members: [{ id: "U7", name: "on-call" }] }),
    "conversations.list": () => ok({ channels: [{ id: "C5", name: "incidents" }] }),
    "conversations.history": ({ query }) =>
      query.channel === "C5" ? ok({ messages: [{ ts: "9.0", user: "U1" }, question] }) : notFound,
    "chat.postMessage": () => ok({ channel: "C5", ts: "1712345999.000100" }),
  };
  vendor.answer((request) => workspace[request.path.replace("/api/", "")]?.(request) ?? notFound);

  const [person] = (await call("slack_find_user", { query: "On-call" })).items;
  const { items } = await call("slack_read_channel", { channel: "#incidents" });
  const answer = await call("slack_send_message", {
    channel: "#incidents",
    threadTs: items.find((message) => message.userId === person?.userId)?.messageId,
    text: `<@${person?.userId}> Yes.`,
    format: "mrkdwn",
  });

  expect(answer.items).toEqual([{ channel: "C5", messageId: "1712345999.000100" }]);
  expect(vendor.requests.at(-1)?.json).toMatchObject({ thread_ts: TS, text: "<@U7> Yes." });
});
