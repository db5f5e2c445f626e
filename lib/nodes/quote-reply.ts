import type { CallContext } from "./call-context";

const MAX_QUOTED_LENGTH = 1000;

/** A server's words as a sentence. It may repeat what it was sent, which can be of any length. */
export function quoteReply(text: string, scrub: CallContext["scrub"]): string {
  const quoted = shorten(scrub(text));
  return /[.?]$/.test(quoted) ? quoted : `${quoted}.`;
}

/** Scrub it first: a cut could split a secret. */
export function shorten(text: string, maxLength = MAX_QUOTED_LENGTH): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}… (cut)` : text;
}
