import { type Static, Type } from "@/lib/nodes";
import type { Reply } from "./provider";

export type SentReply = Reply<{ message_id?: number; chat?: { id?: number } }>;

export const messageAddress = Type.Object({ chatId: Type.String(), messageId: Type.String() });

/** Never throws, since the message has been sent. The pipeline reports a field that is missing. */
export function addressOf({ result }: SentReply): Static<typeof messageAddress> {
  return {
    chatId: result?.chat?.id?.toString(),
    messageId: result?.message_id?.toString(),
  } as Static<typeof messageAddress>;
}
