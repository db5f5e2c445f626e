import { auth } from "./auth";

export async function signedInUserId(): Promise<string | undefined> {
  return (await auth())?.user?.id;
}
