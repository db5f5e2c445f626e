import { defineProvider, VERSION, vendorApi } from "@/lib/nodes";
import { botCredential } from "./credential";
import { readFailure } from "./errors";

export const discord = defineProvider({
  id: "discord",
  name: "Discord",
  description: "Send and read messages, share files and react in Discord servers, as a bot.",
  checkedAgainst: "description",
  credentials: [botCredential],
  connect: (context) =>
    vendorApi({
      baseUrl: "https://discord.com/api/v10/",
      // Discord may block a bot that does not name itself in this form.
      headers: { "user-agent": `DiscordBot (${context.publicUrl}, ${VERSION}) Patchbay` },
      readFailure,
    })(context),
  async test(api) {
    return (await api.get<{ username: string }>("users/@me")).username;
  },
});
