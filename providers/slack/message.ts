import { type Static, Type } from "@/lib/nodes";
import { decodeText } from "./text";

export interface Message {
  ts: string;
  text?: string;
  user?: string;
  username?: string;
  bot_profile?: { name: string };
  thread_ts?: string;
  reply_count?: number;
  reactions?: { name: string; count: number }[];
  files?: { name?: string }[];
  attachments?: { fallback?: string; text?: string }[];
}

export const messageOutput = Type.Object({
  messageId: Type.String(),
  sentAt: Type.Optional(Type.String()),
  userId: Type.Optional(Type.String({ description: "slack_find_user turns it into a name." })),
  appName: Type.Optional(Type.String()),
  text: Type.Optional(Type.String()),
  threadTs: Type.Optional(Type.String({ description: "The first message of its thread." })),
  replyCount: Type.Optional(Type.Integer()),
  reactions: Type.Optional(
    Type.Array(Type.Object({ emoji: Type.String(), count: Type.Integer() })),
  ),
  fileNames: Type.Optional(Type.Array(Type.String())),
});

export function describeMessage(message: Message): Static<typeof messageOutput> {
  // Alerts from other apps often have all their words in attachments.
  const attached = message.attachments?.flatMap(({ text, fallback }) => text || fallback || []);
  return {
    messageId: message.ts,
    sentAt: new Date(Number(message.ts) * 1000).toJSON(),
    userId: message.user,
    appName: message.username ?? message.bot_profile?.name,
    text: decodeText(message.text || attached?.join("\n")),
    threadTs: message.thread_ts,
    replyCount: message.reply_count,
    reactions: message.reactions?.map(({ name, count }) => ({ emoji: name, count })),
    fileNames: message.files?.flatMap(({ name }) => name ?? []),
  };
}
