import {
  defineWebhook,
  eventsField,
  FROM_A_BOT,
  includeBotsField,
  isSameSecret,
  requireHeader,
  Type,
  unverified,
} from "@/lib/nodes";
import { deleteWebhook, secretToken, setWebhook } from "./registration";
import { describeUpdate, isFromBot, type Update, updateOutput } from "./update";

export const telegramWebhook = defineWebhook({
  id: "telegram",
  name: "Telegram",
  description: "A message to a bot, or another of its updates.",
  setup: [
    "Choose Register and pick the bot's credential. Patchbay gives Telegram the URL and the secret token.",
    "A bot has one webhook, so this replaces any other, and telegram_list_updates fails for it until the trigger is switched off or deleted.",
    "To receive every message in a group, turn the bot's privacy mode off with @BotFather.",
  ],
  settings: Type.Object({
    secretToken,
    events: eventsField("message or channel_post"),
    includeBots: includeBotsField,
  }),
  generatedSecret: "secretToken",
  register: { add: setWebhook, remove: deleteWebhook },
  item: updateOutput,

  verify(request, settings) {
    const presented = requireHeader(request, "X-Telegram-Bot-Api-Secret-Token");
    if (isSameSecret(presented, settings.secretToken)) return;
    throw unverified("The secret token does not match. Register the webhook again.");
  },

  read(update: Update, { includeBots }) {
    const item = describeUpdate(update);
    const ignored = !includeBots && isFromBot(update) && FROM_A_BOT;
    const event = { id: update.update_id.toString(), kind: item.kind, items: [item], ignored };
    // Telegram reads an answer as a method to call.
    return { events: [event], reply: null };
  },
});
