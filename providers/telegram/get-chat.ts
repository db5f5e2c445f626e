import { PatchbayError, Type } from "@/lib/nodes";
import { type Chat, nameOf } from "./chat";
import { type Reply, telegram } from "./provider";
import { chatIdField, readChatId } from "./references";

type ChatDetails = Chat & { description?: string; bio?: string };

export const getChat = telegram.node({
  id: "get_chat",
  title: "Get chat",
  description: "Get the id, name and description of a Telegram chat, group or channel.",
  hints: { readOnly: true },
  input: Type.Object({ chatId: chatIdField }),
  output: Type.Object({
    chatId: Type.String(),
    type: Type.String({ description: "private, group, supergroup or channel." }),
    name: Type.Optional(Type.String()),
    username: Type.Optional(Type.String()),
    description: Type.Optional(Type.String()),
  }),
  async run({ input, api }) {
    const query = { chat_id: readChatId(input.chatId) };
    const { result: chat } = await api.get<Reply<ChatDetails>>("getChat", query);
    if (!chat?.id) throw new PatchbayError("upstream_error", "Telegram's reply holds no chat.");
    return {
      chatId: String(chat.id),
      type: chat.type,
      name: nameOf(chat),
      username: chat.username && `@${chat.username}`,
      description: chat.description ?? chat.bio,
    };
  },
});
