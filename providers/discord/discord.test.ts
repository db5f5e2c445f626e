import { describe, expect, test } from "vitest";
import { startProvider } from "@/testing/provider";

const { call, vendor, addFile, testCredential } = await startProvider("discord", {
  origins: ["https://discord.com"],
  credential: { apiKey: "planted.bot.token-0123456789" },
});

const [SERVER, CHANNEL, MESSAGE, USER, OTHER] = [1, 2, 3, 4, 5].map(
  (n) => `120000000000000000${n}`,
);
const LINK = `https://discord.com/channels/${SERVER}/${CHANNEL}/${MESSAGE}`;
const ADDRESS = { channel: CHANNEL, messageId: MESSAGE };
const author = {
  id: USER,
  username: "reporter",
  avatar: null,
  discriminator: "0",
  public_flags: 0,
  flags: 0,
  global_name: null,
  primary_guild: null,
};

const server = (id, name) => ({
  id,
  name,
  icon: null,
  banner: null,
  owner: false,
  permissions: "0",
  features: [],
});
const channel = (id, name, type, more = {}) => ({
  id,
  name,
  type,
  flags: 0,
  guild_id: SERVER,
  position: 0,
  ...more,
});
const message = (more = {}) => ({
  id: MESSAGE,
  channel_id: CHANNEL,
  type: 0,
  author,
  content: "Hi",
  timestamp: "2026-03-01T09:00:00.000000+00:00",
  edited_timestamp: null,
  mentions: [],
  mention_roles: [],
  attachments: [],
  embeds: [],
  components: [],
  flags: 0,
  pinned: false,
  mention_everyone: false,
  tts: false,
  ...more,
});

const SERVERS = { json: [server(SERVER, "Équipe"), server(OTHER, "Support")] };
const CHANNELS = {
  json: [
    channel(USER, "Text Channels", 4),
    channel(CHANNEL, "general", 0, { parent_id: USER, topic: null }),
    channel(OTHER, "General", 2),
  ],
};
const NO_THREADS = { json: { threads: [], members: [], has_more: false } };
const SENT = { json: message() };

const send = (args = {}) => call("discord_send_message", { channel: CHANNEL, text: "Hi", ...args });
const bodies = () => vendor.requests.map((request) => request.json);
const paths = () =>
  vendor.requests.map(({ path }) => decodeURIComponent(path.replace("/api/v10/", "")));

test("an agent finds a channel, reads it, replies and reacts", async () => {
  vendor.answer(SERVERS, CHANNELS, NO_THREADS, { json: [message()] }, SENT, { status: 204 });

  const [{ server }] = (await call("discord_list_servers", {})).items;
  const channels = (await call("discord_list_channels", { server })).items;
  expect(channels).toEqual([
    { channel: CHANNEL, name: "general", type: "text", parent: "Text Channels" },
    { channel: OTHER, name: "General", type: "voice" },
  ]);
  const [{ channel }] = channels;
  const [{ messageId }] = (await call("discord_read_messages", { channel })).items;
  expect((await send({ channel, replyTo: messageId })).items).toEqual([ADDRESS]);
  expect((await call("discord_add_reaction", { channel, messageId, emoji: "👍" })).items).toEqual([
    { ...ADDRESS, emoji: "👍" },
  ]);

  expect(bodies()[4].message_reference).toEqual({ message_id: MESSAGE });
  expect(paths()[5]).toBe(`channels/${CHANNEL}/messages/${MESSAGE}/reactions/👍/@me`);
});

test("the credential test signs in as a bot", async () => {
  vendor.answer({ json: { ...author, mfa_enabled: false, locale: "en-US" } });
  expect(await testCredential()).toMatchObject({ account: "reporter" });
  expect(vendor.requests[0].headers).toMatchObject({
    authorization: "Bot planted.bot.token-0123456789",
    "user-agent": expect.stringMatching(/^DiscordBot \(https?:\/\/\S+, \d[^)]*\)/),
  });
});

describe("sending", () => {
  test.each([
    [{ channel: LINK }, []],
    [{ channel: `<#${CHANNEL}>` }, []],
    [{ channel: "#General", server: "equipe" }, [SERVERS, CHANNELS, NO_THREADS]],
    [{ channel: "general" }, [{ json: [server(SERVER, "Équipe")] }, CHANNELS, NO_THREADS]],
  ])("%j finds the channel", async (args, lookUps) => {
    vendor.answer(...lookUps, SENT);
    expect((await send(args)).items).toEqual([ADDRESS]);
    expect(paths().slice(lookUps.length)).toEqual([`channels/${CHANNEL}/messages`]);
  });

  test.each([
    [{}, "\\<@1> @everyone", { parse: [], replied_user: false }],
    [{ format: "markdown" }, "<@1> @everyone", { parse: [], replied_user: false }],
    [{ ping: "users" }, "<@1> @everyone", { parse: ["users"], replied_user: true }],
    [
      { ping: "everyone" },
      "<@1> @everyone",
      { parse: ["users", "roles", "everyone"], replied_user: true },
    ],
  ])("%j pings only whom it asks to", async (args, content, allowed_mentions) => {
    vendor.answer(SENT);
    await send({ text: "<@1> @everyone", ...args });
    expect(bodies()).toMatchObject([{ content, allowed_mentions }]);
  });

  test("long text arrives in order, and each part of each call has its own nonce", async () => {
    const text = "Grüße 你好 ".repeat(300);
    vendor.answer(SENT);
    expect((await send({ text })).items).toHaveLength(2);
    await send({ text });
    expect(
      bodies()
        .map(({ content }) => content)
        .join(""),
    ).toBe(text + text);
    expect(new Set(bodies().map(({ nonce }) => nonce)).size).toBe(4);
  });

  test("a send whose answer is lost is repeated with the same nonce", async () => {
    vendor.answer("reset", SENT);
    expect(await send()).toEqual({ items: [ADDRESS] });
    const [first, second] = bodies();
    expect(first).toMatchObject({ enforce_nonce: true, nonce: expect.stringMatching(/^\w{25}$/) });
    expect(second).toEqual(first);
  });

  test.each([
    [undefined, 1],
    ["a".repeat(2001), 2],
  ])("a file goes whole with the first message: %#", async (text, count) => {
    const bytes = Buffer.from([0, 255, 13, 10, 128]);
    const file = await addFile("Übersicht.png", bytes);
    vendor.answer(SENT);

    expect((await call("discord_send_media", { channel: CHANNEL, file, text })).items).toHaveLength(
      count,
    );
    const [payload, upload] = vendor.requests[0].parts;
    expect(JSON.parse(payload.text)).toMatchObject({ allowed_mentions: { parse: [] } });
    expect(upload).toMatchObject({ name: "files[0]", filename: "Übersicht.png", bytes });
    expect(vendor.requests.flatMap(({ parts }) => parts)).toHaveLength(2);
  });

  test.each([
    [{ text: " \n" }, "is blank"],
    [{ channel: "#general" }, "several servers"],
    [{ channel: "#general", server: "Sales" }, "There are: Équipe, Support"],
    [{ channel: OTHER, replyTo: LINK }, `is in the channel ${CHANNEL}`],
    [{ replyTo: "../1" }, "neither a messageId"],
  ])("%j is refused before anything is posted", async (args, cause) => {
    vendor.answer(SERVERS);
    expect((await send(args)).error).toContain(cause);
    expect(vendor.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });
});

test("messages are read with their embeds, a page at a time", async () => {
  const embeds = [
    {
      type: "rich",
      title: "Build failed",
      fields: [{ name: "Branch", value: "main", inline: true }],
    },
  ];
  vendor.answer({ json: [message({ content: "", embeds })] }, { json: [] });
  const read = (cursor) => call("discord_read_messages", { channel: CHANNEL, limit: 1, cursor });

  const { items, nextCursor } = await read(undefined);
  expect(items).toEqual([
    {
      messageId: MESSAGE,
      sentAt: "2026-03-01T09:00:00.000Z",
      userId: USER,
      author: "reporter",
      text: "Build failed\nBranch: main",
    },
  ]);
  expect(await read(nextCursor)).toEqual({ items: [] });
  expect(vendor.requests[1].query).toEqual({ limit: "1", before: MESSAGE });
});

test("a message that is made of components, or is a poll, has its words read", async () => {
  const section = { type: 9, id: 2, components: [{ type: 10, id: 3, content: "Deployed" }] };
  const components = [{ type: 17, id: 1, components: [section] }];
  const answers = [{ answer_id: 1, poll_media: { text: "Noon" } }];
  const poll = { question: { text: "When?" }, answers };
  vendor.answer({ json: [message({ content: "", components }), message({ content: "", poll })] });
  expect((await call("discord_read_messages", { channel: CHANNEL })).items).toMatchObject([
    { text: "Deployed" },
    { text: "When?\nNoon" },
  ]);
});

test("a server's own emoji is taken as a message holds it, and a name is refused", async () => {
  vendor.answer({ status: 204 });
  const react = (emoji) => call("discord_add_reaction", { channel: LINK, messageId: LINK, emoji });
  expect((await react(":thumbsup:")).error).toContain("not its name");
  await react(`<a:party:${OTHER}>`);
  expect(paths()).toEqual([`channels/${CHANNEL}/messages/${MESSAGE}/reactions/party:${OTHER}/@me`]);
});

test.each([
  [401, { code: 0, message: "401: Unauthorized" }, /^credential_invalid: .*Bot page/],
  [403, { code: 50013, message: "Missing Permissions" }, /^upstream_error: .*bot's role/],
  [413, { code: 40005, message: "Request entity too large" }, /^too_large: .*Send a link/],
  [
    429,
    { code: 0, message: "You are being rate limited.", retry_after: 599.2, global: false },
    /^rate_limited: .*600 s/,
  ],
])("status %i says what to do", async (status, json, advice) => {
  vendor.answer({ status, json });
  expect((await send()).error).toMatch(advice);
});
