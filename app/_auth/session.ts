import { cookies } from "next/headers";
import { cache } from "react";
import type { Admission } from "@/lib/access/identities";
import { services } from "@/lib/server/current";

/** The session of this request, checked against the database. */
export const currentSession = cache(
  async (): Promise<Admission | undefined> => services().sessions.read(String(await cookies())),
);

export async function signedInUserId(): Promise<string | undefined> {
  return (await currentSession())?.userId;
}
