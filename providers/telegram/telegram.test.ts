import { describe, expect, test } from "vitest";
import { startProvider } from "@/testing/provider";

const TOKEN = "123456:planted-Secret_0123456789";
const { call, testCredential, vendor, patchbay, team } = await startProvider("telegram", {
  origins: ["https://api.telegram.org"],
  credential: { botToken: ` ${TOKEN}\n` },
});

const GROUP = { id: -1001234567890, type: "supergroup", title: "Überwachung" };
const ADDRESS = { chatId: "-1001234567890", messageId: "7" };
const ok = (result: unknown) => ({ json: { ok: true, result } });
const SENT = ok({ message_id: 7, chat: GROUP });

function refusal(status: number, description: string, parameters = {}) {
  return { status, json: { ok: false, error_code: status, description, parameters } };
}

const send = (args = {}) => call("telegram_send_message", { chatId: 5, text: "Hi", ...args });
const bodies = () => vendor.requests.map((request) => request.json);

describe("messages", () => {
  test("text is sent as it is, with the token in the path", async () => {
    const text = "<b>*Grüße*</b> 你好 🎉";
    vendor.answer(SENT);

    expect(await send({ chatId: GROUP.id, text })).toEqual({ items: [ADDRESS] });
    expect(vendor.requests[0]?.path).toBe(`/bot${TOKEN}/sendMessage`);
    expect(bodies()).toEqual([{ chat_id: ADDRESS.chatId, text }]);
  });

  test("long text arrives whole and in order", async () => {
    const text = `a${"🎉".repeat(3000)}`;
    vendor.answer(SENT);

    expect((await send({ text })).items).toHaveLength(2);
    expect(bodies().map((body) => body.text)).toEqual([text.slice(0, 4095), text.slice(4095)]);
  });

  test("markup is never cut, and Telegram's refusal says what to do", async () => {
    const text = `<b>${"word ".repeat(1000)}</b>`;
    vendor.answer(refusal(400, "Bad Request: message is too long"));

    expect((await send({ text, format: "html" })).error).toMatch(/^upstream_error: .*format plain/);
    expect(bodies()).toMatchObject([{ text, parse_mode: "HTML" }]);
  });

  test("an edit replaces the text", async () => {
    vendor.answer(SENT);
    const edit = { ...ADDRESS, text: "*New*", format: "markdownV2" };

    expect(await call("telegram_edit_message", edit)).toEqual({ items: [ADDRESS] });
    expect(vendor.requests[0]?.path).toMatch(/\/editMessageText$/);
    expect(bodies()).toEqual([
      { chat_id: ADDRESS.chatId, message_id: 7, text: "*New*", parse_mode: "MarkdownV2" },
    ]);
  });

  test.each([
    ["https://t.me/c/1234567890/7", ADDRESS.chatId],
    ["https://t.me/c/1234567890/3/7?single", ADDRESS.chatId],
    ["https://t.me/c/987654321/7", "-1000987654321"],
    ["t.me/example_news/7", "@example_news"],
  ])("the link %s finds the message to delete", async (link, chatId) => {
    vendor.answer(ok(true));
    const answer = await call("telegram_delete_message", { chatId: link, messageId: link });
    expect(answer).toEqual({ items: [{ chatId, messageId: "7" }] });
    expect(vendor.requests[0]?.path).toMatch(/\/deleteMessage$/);
    expect(bodies()).toEqual([{ chat_id: chatId, message_id: 7 }]);
  });
});

test.each([
  ["send_message", { chatId: 5, text: " \n" }, /is blank/],
  ["send_message", { chatId: "https://t.me/+AbCdEf", text: "Hi" }, /invite link/],
  ["edit_message", { ...ADDRESS, text: "a".repeat(4097) }, /4097 characters.*holds 4096/],
  ["edit_message", { ...ADDRESS, text: `a${" ".repeat(5000)}` }, /holds 4096/],
  ["delete_message", { chatId: 5, messageId: "https://t.me/c/1234567890/7" }, /, not 5/],
  ["delete_message", { chatId: 5, messageId: "last" }, /neither/],
  ["list_updates", { cursor: "next" }, /"cursor"/],
])("%s refuses bad input before anything is sent: case %#", async (action, args, cause) => {
  vendor.answer(SENT);
  const { error } = await call(`telegram_${action}`, args);
  expect(error).toMatch(new RegExp(`^invalid_arguments: .*${cause.source}`));
  expect(vendor.requests).toEqual([]);
});

test("a chat is described from its link", async () => {
  vendor.answer(ok({ ...GROUP, username: "example_ops", invite_link: "https://t.me/+private" }));

  const { items } = await call("telegram_get_chat", { chatId: "https://t.me/example_ops" });

  expect(vendor.requests[0]?.query).toEqual({ chat_id: "@example_ops" });
  expect(items).toEqual([
    { chatId: ADDRESS.chatId, type: "supergroup", name: "Überwachung", username: "@example_ops" },
  ]);
});

describe("updates", () => {
  const queue = (length: number) =>
    Array.from({ length }, (_, id) => ({ update_id: id, message: { chat: GROUP, text: `${id}` } }));

  test("paging goes from new to old, and confirms and configures nothing", async () => {
    vendor.answer(ok(queue(3)), ok(queue(4)));

    const first = await call("telegram_list_updates", { limit: 2 });
    const second = await call("telegram_list_updates", { cursor: first.nextCursor });

    expect([...first.items, ...second.items].map((item) => item.text)).toEqual(["2", "1", "0"]);
    expect(second.nextCursor).toBeUndefined();
    expect(vendor.requests.map(({ query }) => query)).toEqual(Array(2).fill({ limit: "100" }));
  });

  test.each([
    [99, undefined],
    [100, expect.stringContaining("Newer updates may be hidden")],
  ])("a queue of %i says whether it may hide more", async (length, expected) => {
    vendor.answer(ok(queue(length)));
    const { notice } = await call("telegram_list_updates", { limit: 1 });
    expect(notice).toEqual(expected);
  });

  test("events that are not messages show their chat, if they have one", async () => {
    vendor.answer(
      ok([
        { update_id: 1, poll: { id: "1" } },
        { update_id: 2, my_chat_member: { chat: GROUP, date: 1712345678 } },
        { update_id: 3, callback_query: { message: { chat: GROUP } } },
      ]),
    );
    expect((await call("telegram_list_updates")).items).toMatchObject([
      { kind: "callback_query", chatId: ADDRESS.chatId },
      { kind: "my_chat_member", chatId: ADDRESS.chatId, sentAt: "2024-04-05T19:34:38.000Z" },
      { kind: "poll" },
    ]);
  });

  test("a rich message, which has no text of its own, is read from its blocks", async () => {
    const paragraph = (text) => ({ type: "paragraph", text });
    const cell = (text) => ({ text, align: "left", valign: "top" });
    const blocks = [
      paragraph(["Disk ", { type: "bold", text: "full" }]),
      { type: "list", items: [{ label: "1.", has_checkbox: true, blocks: [paragraph("Prune")] }] },
      { type: "table", cells: [[cell("db"), cell("90%")]] },
    ];
    vendor.answer(ok([{ update_id: 1, message: { chat: GROUP, rich_message: { blocks } } }]));
    expect((await call("telegram_list_updates")).items).toMatchObject([
      { text: "Disk full\n1. ☐ Prune\ndb | 90%" },
    ]);
  });

  test("a bot with a webhook is left as it is", async () => {
    vendor.answer(refusal(409, "Conflict: can't use getUpdates method while webhook is active"));
    expect((await call("telegram_list_updates")).error).toMatch(/Use a separate bot/);
    expect(vendor.requests).toHaveLength(1);
  });

  test("from names alone: answer the question in the group Überwachung", async () => {
    const from = { id: 9, first_name: "On-call", last_name: "Engineer" };
    const inTopic = { is_topic_message: true, message_thread_id: 3 };
    vendor.answer(
      ok([
        { update_id: 1, message: { message_id: 6, chat: GROUP, from, text: "Up?", ...inTopic } },
        { update_id: 2, message: { message_id: 1, chat: { ...from, type: "private" }, from } },
      ]),
      SENT,
    );

    const { items } = await call("telegram_list_updates");
    const asked = items.find((item) => item.chatName === "Überwachung");
    await send({ chatId: asked?.chatId, topicId: asked?.topicId, replyTo: asked?.messageId });

    expect(asked).toMatchObject({ from: "On-call Engineer", text: "Up?" });
    expect(bodies()[1]).toMatchObject({
      chat_id: ADDRESS.chatId,
      message_thread_id: 3,
      reply_parameters: { message_id: 6 },
    });
  });
});

describe("Telegram's answers", () => {
  test.each([
    [refusal(401, "Unauthorized"), /^credential_invalid/],
    [refusal(404, "Not Found"), /^credential_invalid/],
    [refusal(400, "Bad Request: chat not found"), /^upstream_error: .*telegram_list_updates/],
    [refusal(403, "Forbidden: bot was blocked by the user"), /^upstream_error: .*press Start/],
    [refusal(400, "Bad Request", { migrate_to_chat_id: -10042 }), /Use the chatId -10042/],
    [refusal(429, "Too Many Requests", { retry_after: 600 }), /^rate_limited: .*600 s/],
    [refusal(502, "Bad Gateway"), /^outcome_unknown/],
    ["reset" as const, /^outcome_unknown/],
  ])("%j is explained, and not repeated", async (reply, expected) => {
    vendor.answer(reply);
    expect((await send()).error).toMatch(expected);
    expect(vendor.requests).toHaveLength(1);
  });

  test("a short retry_after is waited out", async () => {
    vendor.answer(refusal(429, "Too Many Requests", { retry_after: 1 }), SENT);
    expect(await send()).toEqual({ items: [ADDRESS] });
    expect(vendor.requests[1]?.path).toBe(`/bot${TOKEN}/sendMessage`);
  });

  test.each([undefined, null, true, {}])(
    "the result %j is a success with a notice",
    async (odd) => {
      vendor.answer({ ...ok(odd), odd: true });
      expect(await send()).toEqual({ items: [], notice: expect.stringContaining("do not repeat") });
    },
  );
});

describe("the token", () => {
  test("is tested by asking for the bot's name", async () => {
    vendor.answer(ok({ username: "example_bot" }));
    expect(await testCredential()).toEqual({ account: "@example_bot" });
  });

  test("must start with digits and a colon", async () => {
    const saving = team.admin.addCredential("telegram_api", { botToken: "@example_bot" });
    await expect(saving).rejects.toThrow(/digits, a colon/);
  });

  test.each([TOKEN, "1:Zq", "1:Zq/../Zq?Zq#Zq"])(
    "%s stays one path segment, and in no result, log or history row when it is echoed",
    async (botToken) => {
      const { admin } = await patchbay.createTeam();
      await admin.addCredential("telegram_api", { botToken });
      vendor.answer(
        ({ path }) => refusal(400, `No route for ${path} or ${encodeURIComponent(path)}`),
        ({ path }) => ({ status: 403, body: `<p>Refused: ${path}</p>` }),
        ({ path }) => ok({ ...GROUP, description: path }),
      );

      const answers = [];
      for (const _ of [1, 2, 3]) answers.push(await admin.call("telegram_get_chat", { chatId: 5 }));

      const segments = vendor.requests[0]?.path.split("/").map(decodeURIComponent);
      expect(segments).toEqual(["", `bot${botToken}`, "getChat"]);
      for (const answer of answers) expect(JSON.stringify(answer)).toContain("[redacted]");
      const everything = JSON.stringify([answers, await admin.history(), patchbay.logs]);
      expect(everything).not.toMatch(/planted|(:|%3A)Zq/);
    },
  );
});
