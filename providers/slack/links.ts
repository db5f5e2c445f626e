const CHANNEL_LINK = /^https?:\/\/[\w.-]+\.slack\.com\/(?:archives|client\/\w+)\/([A-Z][A-Z\d]+)/;
/** A link writes the message 1712345678.000100 as p1712345678000100. */
const MESSAGE_IN_LINK = /\/p(\d{10})(\d{6})\b/;
const THREAD_IN_LINK = /[?&]thread_ts=([\d.]+)/;

interface Link {
  channel: string;
  messageId?: string;
  /** The first message of the thread, in a link to a reply. */
  threadTs?: string;
}

/** Reads what "Copy link" gives for a channel or a message, or a channel's address in a browser. */
export function readLink(reference: string): Link | undefined {
  const channel = CHANNEL_LINK.exec(reference)?.[1];
  if (!channel) return undefined;
  return {
    channel,
    messageId: MESSAGE_IN_LINK.exec(reference)?.slice(1).join("."),
    threadTs: THREAD_IN_LINK.exec(reference)?.[1],
  };
}
