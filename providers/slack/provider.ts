import { defineProvider, oauth2Credential, vendorApi } from "@/lib/nodes";
import { readFailure } from "./errors";

const slackToken = oauth2Credential(
  {
    id: "slack_oauth2",
    title: "Slack",
    help:
      "Create an app at https://api.slack.com/apps. Under OAuth & Permissions, add its bot scopes: " +
      "chat:write to send, reactions:write to react, channels:read and groups:read to find channels, " +
      "channels:history and groups:history to read them, channels:manage and groups:write to create " +
      "and archive them, users:read and users:read.email to find people. Install the app, copy its " +
      "token, and type /invite @<app name> in each channel that it should use.",
  },
  { title: "Access token", description: "Paste the Bot User OAuth Token. It starts with xoxb-." },
);

export const slack = defineProvider({
  id: "slack",
  name: "Slack",
  description: "Send and read messages, manage channels and find people in a Slack workspace.",
  credentials: [slackToken],
  connect: vendorApi({ baseUrl: "https://slack.com/api/", readFailure }),
  async test(api) {
    const { user, team } = await api.post<{ user: string; team: string }>("auth.test");
    return `${user} in ${team}`;
  },
});
