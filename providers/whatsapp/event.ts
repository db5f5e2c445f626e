import { type Static, Type, type WebhookEvent } from "@/lib/nodes";

/** What a message holds under the name of its type. */
interface Content {
  id?: string;
  body?: string;
  caption?: string;
  text?: string;
  emoji?: string;
  message_id?: string;
  filename?: string;
  latitude?: number;
  longitude?: number;
  button_reply?: { title: string };
  list_reply?: { title: string };
}

interface Message {
  id: string;
  /** Left out, like the other numbers here, for someone who writes under a username. */
  from?: string;
  from_user_id?: string;
  timestamp: string;
  type: string;
  context?: { id?: string };
  [type: string]: unknown;
}

interface Status {
  id: string;
  status: string;
  timestamp: string;
  recipient_id?: string;
  recipient_user_id?: string;
  errors?: { title?: string }[];
}

export interface Change {
  metadata: { phone_number_id: string };
  contacts?: { wa_id?: string; user_id?: string; profile?: { name?: string } }[];
  messages?: Message[];
  statuses?: Status[];
}

const text = Type.Optional(Type.String());

export const eventItem = Type.Object({
  event: Type.String({ description: "message or status." }),
  messageId: Type.String(),
  from: Type.Optional(
    Type.String({ description: "Whom to answer: a number with its +, or a user ID." }),
  ),
  name: text,
  type: Type.Optional(Type.String({ description: "Such as text, image, reaction or location." })),
  text,
  replyTo: Type.Optional(Type.String({ description: "The message that it answers." })),
  mediaId: text,
  fileName: text,
  latitude: Type.Optional(Type.Number()),
  longitude: Type.Optional(Type.Number()),
  to: Type.Optional(
    Type.String({ description: "For a status: the recipient's number or user ID." }),
  ),
  status: Type.Optional(Type.String({ description: "sent, delivered, read or failed." })),
  failure: text,
  phoneNumberId: Type.String({ description: "The business number concerned." }),
  sentAt: Type.String(),
});

type Event = WebhookEvent<Static<typeof eventItem>>;

export function messagesIn({ metadata, contacts = [], messages = [] }: Change): Event[] {
  const names = new Map(
    contacts.map(({ wa_id, user_id, profile }) => [wa_id ?? user_id, profile?.name]),
  );
  return messages.map((message) => {
    const content = (message[message.type] ?? {}) as Content;
    const chosen = content.button_reply ?? content.list_reply;
    const sender = message.from ?? message.from_user_id;
    const item = {
      event: "message",
      messageId: message.id,
      from: withPlus(sender),
      name: names.get(sender),
      type: message.type,
      text: content.body ?? content.caption ?? content.text ?? content.emoji ?? chosen?.title,
      replyTo: message.context?.id ?? content.message_id,
      mediaId: content.id,
      fileName: content.filename,
      latitude: content.latitude,
      longitude: content.longitude,
      phoneNumberId: metadata.phone_number_id,
      sentAt: isoTime(message.timestamp),
    };
    return { id: message.id, kind: item.event, items: [item] };
  });
}

export function statusesIn({ metadata, statuses = [] }: Change): Event[] {
  return statuses.map(({ id, status, timestamp, recipient_id, recipient_user_id, errors }) => {
    const recipient = recipient_id ?? recipient_user_id;
    const item = {
      event: "status",
      messageId: id,
      to: withPlus(recipient),
      status,
      failure: errors?.[0]?.title,
      phoneNumberId: metadata.phone_number_id,
      sentAt: isoTime(timestamp),
    };
    return { id: `${id} ${status} ${recipient}`, kind: item.event, items: [item] };
  });
}

/** Meta leaves the + out, and then reads a number without one as a national number. */
function withPlus(number: string | undefined): string | undefined {
  return number && /^\d+$/.test(number) ? `+${number}` : number;
}

function isoTime(unixSeconds: string): string {
  return new Date(Number(unixSeconds) * 1000).toJSON();
}
