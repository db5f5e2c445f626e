import { path, type Static, Type } from "@/lib/nodes";
import type { WhatsApp } from "./provider";
import { addressTo } from "./recipient";

/** Meta usually accepts such a message, and reports only to a webhook that it dropped it. */
export const WINDOW_RULE =
  "It arrives only if the recipient wrote to this number in the last 24 hours. Otherwise WhatsApp may accept it and drop it without an error, so use whatsapp_send_template.";

export const sentMessage = Type.Object({
  messageId: Type.String(),
  to: Type.String(),
  status: Type.String({
    description: "accepted, which is no proof of delivery, or why WhatsApp is holding it back.",
  }),
});

interface SentReply {
  messages?: { id: string; message_status?: string }[];
}

export async function send(
  { graph, phoneNumberId }: WhatsApp,
  to: string,
  type: string,
  content: object,
): Promise<Static<typeof sentMessage>> {
  const { messages } = await graph.post<SentReply>(path`${phoneNumberId}/messages`, {
    messaging_product: "whatsapp",
    recipient_type: "individual",
    ...addressTo(to),
    type,
    [type]: content,
  });
  const sent = messages?.[0];
  // Without an id, the pipeline says that the message was sent and the reply was odd.
  return { messageId: sent?.id as string, to, status: sent?.message_status ?? "accepted" };
}
