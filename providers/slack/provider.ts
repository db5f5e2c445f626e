import { defineProvider, oauth2Credential, vendorApi } from "@/lib/nodes";
import { readFailure } from "./errors";

const slackToken = oauth2Credential(
  {
    id: "slack_oauth2",
    title: "Slack",
    help: "Create an app at https://api.slack.com/apps. Under OAuth & Permissions, add the bot scope chat:write, install the app to your workspace and copy its token.",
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
