import { Type } from "@/lib/nodes";
import { messageParts } from "@/providers/_phone/message-parts";
import { send, sentMessage, WINDOW_RULE } from "./message";
import { whatsapp } from "./provider";
import { readRecipient, recipientField } from "./recipient";

const MAX_TEXT_LENGTH = 4096;

export const sendTextMessage = whatsapp.node({
  id: "send_text_message",
  title: "Send text message",
  description: `Send a WhatsApp text message. ${WINDOW_RULE} Long text is sent as several messages.`,
  hints: { readOnly: false, destructive: false, idempotent: false },
  input: Type.Object({
    to: recipientField,
    text: Type.String({
      title: "Text",
      description: "The message. WhatsApp always shows *bold*, _italic_ and ~struck~ as such.",
      minLength: 1,
    }),
    previewLink: Type.Boolean({
      title: "Preview link",
      description: "Show a preview of the first link in the text.",
      default: false,
    }),
  }),
  content: ["text"],
  output: sentMessage,
  async run({ input, api }) {
    const to = readRecipient(input.to);
    const sent = [];
    for (const body of messageParts(input.text, MAX_TEXT_LENGTH)) {
      sent.push(await send(api, to, "text", { body, preview_url: input.previewLink }));
    }
    return sent;
  },
});
