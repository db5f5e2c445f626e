import { identifier, PatchbayError, type Static, Type, type VendorApi } from "@/lib/nodes";
import { readLink } from "./links";
import { readAll } from "./lists";
import { decodeText } from "./text";

/** Slack keeps names in lower case and IDs in upper case. */
const ID = /^[A-Z][^a-z]*$/;
/** How a message that was read mentions a channel: <#C012AB3CD|general>. */
const MENTION = /^<#(\w+)(?:\|[^>]*)?>$/;

export interface Channel {
  id: string;
  name: string;
  is_private?: boolean;
  is_archived?: boolean;
  is_member?: boolean;
  topic?: { value: string };
  purpose?: { value: string };
}

export const channelField = identifier({
  title: "Channel",
  description: "A name such as #general, an ID, or a link to the channel or one of its messages.",
});

export const channelOutput = Type.Object({
  channel: Type.String({ description: "The channel's ID." }),
  name: Type.String(),
  private: Type.Optional(Type.Boolean()),
  archived: Type.Optional(Type.Boolean()),
  joined: Type.Optional(Type.Boolean({ description: "Whether the app is in the channel." })),
  topic: Type.Optional(Type.String()),
  purpose: Type.Optional(Type.String()),
});

export function describeChannel(channel: Channel): Static<typeof channelOutput> {
  return {
    channel: channel.id,
    name: channel.name,
    private: channel.is_private,
    archived: channel.is_archived || undefined,
    joined: channel.is_member,
    topic: decodeText(channel.topic?.value),
    purpose: decodeText(channel.purpose?.value),
  };
}

export function channelName(typed: string): string {
  return typed.replace(/^#\s*/, "").normalize().toLowerCase();
}

/** For chat.postMessage, the one method that takes a name. It costs no request. */
export function channelIdOrName(reference: string): string {
  return reference.startsWith("#") ? `#${channelName(reference)}` : (idIn(reference) ?? reference);
}

export async function findChannelId(api: VendorApi, reference: string): Promise<string> {
  const id = idIn(reference);
  if (id) return id;

  const name = channelName(reference);
  // One type at a time, so that a public channel is found without the scope for private ones.
  for (const types of ["public_channel", "private_channel"]) {
    for await (const channel of readAll<Channel>(api, "conversations.list", { types })) {
      if (channel.name.normalize() === name) return channel.id;
    }
  }
  throw new PatchbayError(
    "invalid_arguments",
    `The app sees no channel named #${name}. Find it with slack_list_channels, or invite the app if it is private.`,
  );
}

export function isId(reference: string): boolean {
  return ID.test(reference);
}

function idIn(reference: string): string | undefined {
  return isId(reference)
    ? reference
    : (readLink(reference)?.channel ?? MENTION.exec(reference)?.[1]);
}
