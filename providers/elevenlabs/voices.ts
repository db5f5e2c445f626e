import { Page, pickByName, readAllPages, type VendorApi } from "@/lib/nodes";

interface Voice {
  voice_id: string;
  name?: string | null;
  category?: string;
  description?: string | null;
  labels?: Record<string, string> | null;
}

interface Voices {
  voices: Voice[];
  has_more: boolean;
  total_count: number;
  next_page_token?: string | null;
}

const VOICE_ID = /^[A-Za-z\d]{20}$/;

export function readVoices(
  api: VendorApi,
  query: { page_size: number; search?: string; next_page_token?: string },
): Promise<Voices> {
  return api.get("v2/voices", query);
}

/** Takes an id, a whole name, or the name before a tagline, as in "Narrator - Warm and calm". */
export async function voiceId(api: VendorApi, typed: string): Promise<string> {
  if (VOICE_ID.test(typed)) return typed;
  const voices = await readAllPages(async (cursor) => {
    const page = await readVoices(api, { page_size: 100, next_page_token: cursor });
    return new Page(page.voices, nextCursor(page));
  });

  return pickByName(voices, typed, {
    kind: "voice",
    idOf: (voice) => voice.voice_id,
    namesOf: ({ name }) => [name, name?.split(/ [-\u2013\u2014] /)[0]],
  }).voice_id;
}

export function nextCursor(page: Voices): string | undefined {
  return (page.has_more && page.next_page_token) || undefined;
}
