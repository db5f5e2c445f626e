import { cookies } from "next/headers";

/** Where next-auth remembers the page to return to, while a person is at their provider. */
export const RETURN_COOKIE = "patchbay.return-to";

export const AFTER_LINKING = "/account?done=linked";

/** A link to our sign-in page must not be able to lead on to another site. */
export function localPath(target: unknown): string {
  return typeof target === "string" && /^\/\w[!-~]*$/.test(target) ? target : "/";
}

export function afterProviderSignIn(next: unknown): string {
  return `/sign-in/done?next=${encodeURIComponent(localPath(next))}`;
}

/** Whether the latest visit to a provider began on the account page. */
export async function isLinking(): Promise<boolean> {
  const url = await returnUrl();
  return url !== null && url.pathname + url.search === AFTER_LINKING;
}

/** Where the latest visit to a provider was to lead, had it not been refused. */
export async function interruptedPath(): Promise<string> {
  return localPath((await returnUrl())?.searchParams.get("next"));
}

async function returnUrl(): Promise<URL | null> {
  return URL.parse((await cookies()).get(RETURN_COOKIE)?.value ?? "");
}
