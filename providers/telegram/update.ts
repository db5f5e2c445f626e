import { type Static, Type } from "@/lib/nodes";
import { type Chat, nameOf } from "./chat";
import { type RichBlock, textOfBlock } from "./rich-message";

/** What messages, membership changes and the other events have in common. */
interface Event {
  chat?: Chat;
  from?: Omit<Chat, "type"> & { is_bot?: boolean };
  sender_chat?: Chat;
  date?: number;
  message_id?: number;
  message_thread_id?: number;
  is_topic_message?: boolean;
  text?: string;
  caption?: string;
  rich_message?: RichBlock;
  /** A pressed button has its chat here. */
  message?: Event;
}

/** Beside its id, an update has one property, which is named for the kind of event. */
export interface Update {
  update_id: number;
}

export const updateOutput = Type.Object({
  kind: Type.String({
    description: "Such as message, channel_post, or my_chat_member when the bot joins or leaves.",
  }),
  chatId: Type.Optional(Type.String()),
  chatName: Type.Optional(Type.String()),
  chatType: Type.Optional(Type.String()),
  topicId: Type.Optional(Type.Integer()),
  messageId: Type.Optional(Type.String()),
  from: Type.Optional(Type.String()),
  fromUsername: Type.Optional(Type.String()),
  sentAt: Type.Optional(Type.String()),
  text: Type.Optional(Type.String()),
});

export function describeUpdate({ update_id, ...events }: Update): Static<typeof updateOutput> {
  const [kind, event] = Object.entries<Event>(events)[0] ?? ["unknown", {}];
  const chat = event.chat ?? event.message?.chat;
  const sender = event.sender_chat ?? event.from;
  return {
    kind,
    chatId: chat && String(chat.id),
    chatName: nameOf(chat),
    chatType: chat?.type,
    topicId: event.is_topic_message ? event.message_thread_id : undefined,
    messageId: event.message_id?.toString(),
    from: nameOf(sender),
    fromUsername: sender?.username && `@${sender.username}`,
    sentAt: event.date ? new Date(event.date * 1000).toISOString() : undefined,
    text: event.text ?? event.caption ?? (event.rich_message && textOfBlock(event.rich_message)),
  };
}

/** A person who writes as a group or a channel has a stand-in bot as the sender. */
export function isFromBot({ update_id, ...events }: Update): boolean {
  return Object.values<Event>(events).some(({ from, sender_chat }) => from?.is_bot && !sender_chat);
}
