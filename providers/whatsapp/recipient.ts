import { identifier } from "@/lib/nodes";
import { readPhoneNumber } from "@/providers/_phone/number";

/** Meta's business-scoped ID, which is all that it tells of someone who writes under a username. */
const USER_ID = /^[A-Z]{2}\.(ENT\.)?[A-Za-z\d]{1,128}$/;

export const recipientField = identifier({
  title: "To",
  description:
    "The recipient's phone number with its country code, such as +1 415 555 0123, or the user ID that their message came from.",
});

export function readRecipient(typed: string): string {
  return USER_ID.test(typed) ? typed : readPhoneNumber(typed);
}

/** How a message names its recipient. Meta would read an ID in `to` as a phone number. */
export function addressTo(recipient: string): { to: string } | { recipient: string } {
  return USER_ID.test(recipient) ? { recipient } : { to: recipient };
}
