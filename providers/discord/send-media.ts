import { fileField, MIB, Type } from "@/lib/nodes";
import { messageAddress, post, postInput } from "./post";
import { discord } from "./provider";

const { channel, ...options } = postInput.properties;

export const sendMedia = discord.node({
  id: "send_media",
  title: "Send file",
  description: "Post an image or any other file to a Discord channel or thread.",
  hints: { readOnly: false, destructive: false, idempotent: false },
  slow: true,
  input: Type.Object({
    channel,
    file: fileField({
      title: "File",
      description: "What to post. Any server takes 20 MiB, and a boosted one up to 100 MiB.",
    }),
    ...options,
  }),
  content: ["text"],
  output: messageAddress,
  async run(call) {
    return post(call, await call.files.open(call.input.file, { maxBytes: 100 * MIB }));
  },
});
