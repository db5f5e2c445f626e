import { cache } from "react";
import type { Admission } from "@/lib/access/identities";
import { auth } from "./auth";

/** The session of this request, checked against the database. */
export const currentSession = cache(
  async (): Promise<Admission | undefined> => (await auth())?.user?.admission,
);

export async function signedInUserId(): Promise<string | undefined> {
  return (await currentSession())?.userId;
}
