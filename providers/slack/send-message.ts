import { identifier, splitText, Type } from "@/lib/nodes";
import { slack } from "./provider";

export const sendMessage = slack.node({
  id: "send_message",
  title: "Send message",
  description: "Post a text message to a Slack channel. Long text is sent as several messages.",
  hints: { readOnly: false, destructive: false },
  input: Type.Object({
    channel: identifier({
      title: "Channel",
      description: "Channel ID, or a name such as #general.",
    }),
    text: Type.String({ title: "Text", description: "The message to post.", minLength: 1 }),
    threadTs: Type.Optional(
      identifier({ title: "Thread", description: "The messageId of the message to reply to." }),
    ),
  }),
  output: Type.Object({ channel: Type.String(), messageId: Type.String() }),
  async run({ input, api }) {
    const sent = [];
    for (const text of splitText(input.text, 4000)) {
      const { channel, ts } = await api.post<{ channel: string; ts: string }>("chat.postMessage", {
        channel: input.channel,
        text,
        thread_ts: input.threadTs,
      });
      sent.push({ channel, messageId: ts });
    }
    return sent;
  },
});
