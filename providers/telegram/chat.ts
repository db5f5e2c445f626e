/** A person, a group or a channel. */
export interface Chat {
  id: number;
  type: string;
  title?: string;
  first_name?: string;
  last_name?: string;
  username?: string;
}

export function nameOf(chat: Omit<Chat, "type"> | undefined): string | undefined {
  return chat?.title ?? ([chat?.first_name, chat?.last_name].join(" ").trim() || undefined);
}
