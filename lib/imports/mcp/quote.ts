import type { CallContext } from "@/lib/nodes/call-context";
import { shorten } from "@/lib/nodes/quote-reply";

const MAX_LENGTH = 2000;

/** A server's own words, for a message. They are scrubbed first, since a cut can split a secret. */
export function quote({ scrub }: Pick<CallContext, "scrub">, words: string): string {
  return shorten(scrub(words).trim(), MAX_LENGTH);
}
