import { formBody, identifier, Type } from "@/lib/nodes";
import { messageParts } from "@/providers/_phone/message-parts";
import { readPhoneNumber } from "@/providers/_phone/number";
import { type Message, messageSummary, summaryOf } from "./message";
import { twilio } from "./provider";
import { findSender } from "./sender";

const MAX_TEXT_LENGTH = 1600;

export const sendSms = twilio.node({
  id: "send_sms",
  title: "Send SMS",
  description:
    "Send an SMS, which Twilio charges for by length. Text over 1,600 characters is sent as several messages. twilio_list_messages shows whether it was delivered.",
  keywords: ["message"],
  hints: { readOnly: false, destructive: false, idempotent: false },
  input: Type.Object({
    to: identifier({
      title: "To",
      description: "The recipient's phone number with its country code, such as +1 415 555 0123.",
    }),
    text: Type.String({ title: "Text", description: "The message, as plain text.", minLength: 1 }),
    from: Type.Optional(
      identifier({
        title: "From",
        description:
          "One of the account's numbers or its friendly name, a short code, or a Messaging Service SID. Left out, the only number is used, or the error lists them.",
      }),
    ),
  }),
  content: ["text"],
  output: messageSummary,
  async run({ input, api }) {
    const To = readPhoneNumber(input.to);
    const parts = messageParts(input.text, MAX_TEXT_LENGTH);
    const sender = await findSender(api, input.from);
    const sent = [];
    for (const Body of parts) {
      sent.push(await api.post<Message>("Messages.json", formBody({ To, ...sender, Body })));
    }
    return sent.map(summaryOf);
  },
});
