import { invalidArguments, Type, token, type VendorApi } from "@/lib/nodes";
import { type Reply, telegram } from "./provider";

const address = Type.Object({ url: Type.String() });

export const secretToken = token({
  title: "Secret token",
  description: "16 to 256 letters, digits, _ and -.",
  pattern: "^[\\w-]{16,256}$",
});

export const setWebhook = telegram.node({
  id: "set_webhook",
  title: "Set webhook",
  description: "Send the bot's updates to a workflow.",
  hints: { readOnly: false, destructive: true, idempotent: true },
  input: Type.Object({ ...address.properties, secretToken, replace: Type.Boolean() }),
  output: address,
  async run({ input: { url, secretToken, replace }, api }) {
    const present = replace ? undefined : await presentUrl(api);
    if (present && present !== url) {
      throw invalidArguments("The bot has another webhook now.");
    }
    // The empty list undoes any choice of updates that an earlier webhook made.
    await api.post("setWebhook", { url, secret_token: secretToken, allowed_updates: [] });
    return { url };
  },
});

export const deleteWebhook = telegram.node({
  id: "delete_webhook",
  title: "Delete webhook",
  description: "Stop sending the bot's updates to a workflow. Any other webhook stays.",
  hints: { readOnly: false, destructive: true, idempotent: true },
  input: address,
  output: Type.Object({ deleted: Type.Boolean() }),
  async run({ input, api }) {
    const deleted = (await presentUrl(api)) === input.url;
    if (deleted) await api.post("deleteWebhook", {});
    return { deleted };
  },
});

/** Empty if the bot has no webhook. */
async function presentUrl(api: VendorApi): Promise<string | undefined> {
  return (await api.get<Reply<{ url: string }>>("getWebhookInfo")).result?.url;
}
