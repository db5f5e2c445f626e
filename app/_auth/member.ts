import { redirect } from "next/navigation";
import { cache } from "react";
import type { Member } from "@/lib/access/members";
import { services } from "@/lib/server/current";
import { signedInUserId } from "./session";

/** The cookie says only who it is. What they may do is read afresh for each request. */
export const currentMember = cache(async (): Promise<Member | undefined> => {
  const userId = await signedInUserId();
  return userId ? services().members.find(userId) : undefined;
});

/** Every console page calls this with its own address, to which signing in then returns. */
export async function requireMember(path: string): Promise<Member> {
  const member = await currentMember();
  if (member) return member;
  redirect(path === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(path)}`);
}
