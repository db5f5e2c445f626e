import type { VendorFailure } from "@/lib/nodes";

interface ErrorReply {
  ok?: boolean;
  error_code?: number;
  description?: string;
  parameters?: { retry_after?: number; migrate_to_chat_id?: number };
}

/** Telegram has no error names, so advice is chosen by the words of its description. */
const ADVICE: [RegExp, string][] = [
  [
    /chat not found/i,
    "Find the chatId with telegram_list_updates. A chat appears there once someone writes to the bot or adds it. An @name works for public groups and channels, not for people",
  ],
  [/blocked by the user|initiate conversation/i, "The person must open the bot and press Start"],
  [/not a member|was kicked/i, "Add the bot to the chat. In a channel, make it an administrator"],
  [/not enough rights|administrator rights/i, "An administrator must give the bot that right"],
  [/parse entities/i, "Correct the markup, or set format to plain"],
  [
    /message.(is )?too.long/i,
    "A message holds 4096 characters, and markup is never split. Shorten the text, or send it with format plain",
  ],
  [/caption is too long/i, "A caption holds 1024 characters. Send the rest as a message"],
  [/PHOTO_INVALID|IMAGE_PROCESS_FAILED/, "Set asDocument to send the image as it is"],
  [/message is not modified/i, "The message already has this text, so nothing is left to do"],
  [/message to .* not found/i, "Check the messageId. Each chat numbers its own messages"],
  [/can't be edited/i, "A bot edits only its own messages"],
  [
    /can't be deleted/i,
    "A bot deletes messages for 48 hours, and other people's in a group only as an administrator",
  ],
  [
    /webhook is active/i,
    "This bot's updates go to a trigger or to another program, which deleting the webhook would cut off. Use a separate bot to list updates. The other tools still work",
  ],
  [/other getUpdates/i, "Another program is reading this bot's updates. Use a separate bot"],
];

export function readFailure(body: ErrorReply, httpStatus: number): VendorFailure | undefined {
  if (body.ok === true) return undefined;
  const { description = JSON.stringify(body), error_code: status = httpStatus, parameters } = body;

  // A token that is malformed gets 404, and one that is wrong or revoked gets 401.
  if (status === 401 || status === 404) {
    const message = `${description}. Check the bot token with @BotFather`;
    return { message, code: "credential_invalid" };
  }
  if (status === 429) {
    const retryAfterSeconds = parameters?.retry_after;
    return { message: description, code: "rate_limited", retryAfterSeconds };
  }
  if (parameters?.migrate_to_chat_id) {
    return { message: `${description}. Use the chatId ${parameters.migrate_to_chat_id} instead` };
  }

  const advice = ADVICE.find(([words]) => words.test(description))?.[1];
  return {
    message: advice ? `${description}. ${advice}` : description,
    uncertain: status >= 500 || (status < 300 && body.ok !== false),
  };
}
