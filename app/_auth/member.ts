import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Member } from "@/lib/access/members";
import { services } from "@/lib/server/current";
import { ORGANIZATION_COOKIE } from "./organization-cookie";
import { signedInUserId } from "./session";

/** The cookies say only who it is, and where. What they may do is read afresh for each request. */
export const currentMember = cache(async (): Promise<Member | undefined> => {
  const userId = await signedInUserId();
  if (!userId) return undefined;
  const { members } = services();
  const chosen = (await cookies()).get(ORGANIZATION_COOKIE)?.value;
  return (chosen && (await members.find(userId, chosen))) || members.find(userId);
});

/** Every console page calls this with its own address, to which signing in then returns. */
export async function requireMember(
  path: string,
  query: Record<string, string> = {},
): Promise<Member> {
  const member = await currentMember();
  if (member) return member;
  if (await signedInUserId()) redirect("/no-organization");
  const search = String(new URLSearchParams(query));
  const address = search ? `${path}?${search}` : path;
  redirect(address === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(address)}`);
}
