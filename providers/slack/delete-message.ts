import { Type } from "@/lib/nodes";
import { findMessage, type MessageKey, messageAddress, messageFields } from "./message-reference";
import { slack } from "./provider";

export const deleteMessage = slack.node({
  id: "delete_message",
  title: "Delete message",
  description: "Delete a Slack message that the app sent. This cannot be undone.",
  hints: { readOnly: false, destructive: true, idempotent: true },
  input: Type.Object(messageFields),
  output: messageAddress,
  async run({ input, api }) {
    const { channel, ts } = await findMessage(api, input);
    const reply = await api.post<MessageKey>("chat.delete", { channel, ts });
    return { channel: reply.channel, messageId: reply.ts };
  },
});
