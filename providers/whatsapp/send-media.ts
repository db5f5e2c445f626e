import { fileField, invalidArguments, Type } from "@/lib/nodes";
import { openByKind } from "@/providers/_meta/open-by-kind";
import { MEDIA_LIMITS, uploadMedia } from "./media";
import { send, sentMessage, WINDOW_RULE } from "./message";
import { whatsapp } from "./provider";
import { readRecipient, recipientField } from "./recipient";

export const sendMedia = whatsapp.node({
  id: "send_media",
  title: "Send media",
  description: `Send an image, video, audio file or document on WhatsApp. ${WINDOW_RULE}`,
  hints: { readOnly: false, destructive: false, idempotent: false },
  slow: true,
  input: Type.Object({
    to: recipientField,
    file: fileField({
      title: "File",
      description:
        "JPEG or PNG up to 5 MB; MP4, 3GP, MP3, AAC, M4A, AMR or Opus in Ogg up to 16 MB; PDF, text or an Office document up to 100 MB.",
    }),
    text: Type.Optional(
      Type.String({
        title: "Caption",
        description: "Shown under the file. Audio cannot have one.",
        maxLength: 1024,
      }),
    ),
  }),
  content: ["text"],
  output: sentMessage,
  async run({ input, api, files }) {
    const to = readRecipient(input.to);
    const caption = input.text || undefined;
    const { kind, file } = await openByKind(files, input.file, MEDIA_LIMITS);
    if (kind === "audio" && caption) {
      throw invalidArguments("Audio cannot have a caption. Send the text as its own message.");
    }
    return send(api, to, kind, { ...(await uploadMedia(api, file)), caption });
  },
});
