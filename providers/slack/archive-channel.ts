import { Type } from "@/lib/nodes";
import { channelField, findChannelId } from "./channel";
import { slack } from "./provider";

export const archiveChannel = slack.node({
  id: "archive_channel",
  title: "Archive channel",
  description: "Archive a Slack channel. Its messages are kept, but nobody can post to it.",
  hints: { readOnly: false, destructive: true, idempotent: true },
  input: Type.Object({ channel: channelField }),
  output: Type.Object({ channel: Type.String() }),
  async run({ input, api }) {
    const channel = await findChannelId(api, input.channel);
    await api.post("conversations.archive", { channel });
    return { channel };
  },
});
