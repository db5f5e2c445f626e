import { type Static, Type } from "@/lib/nodes";

const REPLY = 19;

/** A message, or one of the components that a bot may lay it out with. */
interface Content {
  content?: string;
  components?: Content[];
  poll?: { question: { text?: string }; answers: { poll_media: { text?: string } }[] };
  embeds?: { title?: string; description?: string; fields?: { name: string; value: string }[] }[];
}

export interface Message extends Content {
  id: string;
  type: number;
  timestamp: string;
  author: { id: string; username: string; global_name?: string | null; bot?: boolean };
  attachments?: { filename: string }[];
  reactions?: { count: number; emoji: { id: string | null; name: string | null } }[];
  message_reference?: { message_id?: string };
  message_snapshots?: { message: Content }[];
  thread?: { id: string };
}

export const messageOutput = Type.Object({
  messageId: Type.String(),
  sentAt: Type.String(),
  userId: Type.String({ description: "Write <@userId> to mention the author." }),
  author: Type.String(),
  bot: Type.Optional(Type.Boolean()),
  text: Type.Optional(Type.String()),
  replyTo: Type.Optional(Type.String()),
  thread: Type.Optional(Type.String({ description: "Give it as channel to read its thread." })),
  reactions: Type.Optional(
    Type.Array(Type.Object({ emoji: Type.String(), count: Type.Integer() })),
  ),
  fileNames: Type.Optional(Type.Array(Type.String())),
});

export function describeMessage(message: Message): Static<typeof messageOutput> {
  const { author, attachments } = message;
  const forwarded = message.message_snapshots?.map((snapshot) => snapshot.message) ?? [];
  return {
    messageId: message.id,
    sentAt: new Date(message.timestamp).toJSON(),
    userId: author.id,
    author: author.global_name ?? author.username,
    bot: author.bot || undefined,
    text: [message, ...forwarded].flatMap(linesOf).filter(Boolean).join("\n") || undefined,
    replyTo: message.type === REPLY ? message.message_reference?.message_id : undefined,
    thread: message.thread?.id,
    reactions: message.reactions?.map(({ emoji: { id, name }, count }) => ({
      emoji: id ? `${name ?? "deleted"}:${id}` : (name ?? ""),
      count,
    })),
    fileNames: attachments?.length ? attachments.map(({ filename }) => filename) : undefined,
  };
}

/** Alerts from other bots often have all their words in embeds or components. */
function linesOf({ content, embeds = [], components = [], poll }: Content): (string | undefined)[] {
  const embedded = embeds.flatMap(({ title, description, fields = [] }) => [
    title,
    description,
    ...fields.map(({ name, value }) => `${name}: ${value}`),
  ]);
  const answers = poll?.answers.map(({ poll_media }) => poll_media.text) ?? [];
  return [content, ...embedded, ...components.flatMap(linesOf), poll?.question.text, ...answers];
}
