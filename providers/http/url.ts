import { PatchbayError } from "@/lib/nodes";

export function parseUrl(text: string, field: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new PatchbayError(
      "invalid_arguments",
      `"${field}" must be a whole address that starts with https:// or http://.`,
    );
  }
  if (url.username || url.password) {
    throw new PatchbayError(
      "invalid_arguments",
      `"${field}" must not hold a user name or password. Store them as an http_api credential.`,
    );
  }
  return url;
}
