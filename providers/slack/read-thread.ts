import { identifier, Page, pageFields, Type } from "@/lib/nodes";
import { channelField, findChannelId } from "./channel";
import { readPage } from "./lists";
import { describeMessage, type Message, messageOutput } from "./message";
import { readThreadTs } from "./message-reference";
import { slack } from "./provider";

export const readThread = slack.node({
  id: "read_thread",
  title: "Read thread",
  description: "Read a Slack message and its replies, oldest first.",
  hints: { readOnly: true },
  input: Type.Object({
    channel: channelField,
    threadTs: identifier({
      title: "Thread",
      description: "The messageId of the thread's first message, or a link to any message in it.",
    }),
    ...pageFields({ default: 50, maximum: 200 }),
  }),
  output: messageOutput,
  async run({ input: { limit, cursor, ...input }, api }) {
    const channel = await findChannelId(api, input.channel);
    const ts = readThreadTs(input.threadTs, channel);
    const query = { channel, ts, limit, cursor };
    const { items, nextCursor } = await readPage<Message>(api, "conversations.replies", query);
    // Slack can repeat the first message at the top of later pages.
    const unseen = cursor ? items.filter((message) => message.ts !== ts) : items;
    return new Page(unseen.map(describeMessage), nextCursor);
  },
});
