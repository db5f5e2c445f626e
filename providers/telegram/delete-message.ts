import { Type } from "@/lib/nodes";
import { telegram } from "./provider";
import { chatIdField, messageIdField, readChatId, readMessageId } from "./references";
import { messageAddress } from "./sent-message";

export const deleteMessage = telegram.node({
  id: "delete_message",
  title: "Delete message",
  description: "Delete a Telegram message for everyone. It must be less than 48 hours old.",
  hints: { readOnly: false, destructive: true, idempotent: true },
  input: Type.Object({ chatId: chatIdField, messageId: messageIdField }),
  output: messageAddress,
  async run({ input, api }) {
    const chatId = readChatId(input.chatId);
    const messageId = readMessageId(input.messageId, chatId);
    await api.post("deleteMessage", { chat_id: chatId, message_id: messageId });
    return { chatId, messageId: String(messageId) };
  },
});
