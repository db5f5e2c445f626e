import { isJsonObject, type JsonObject, type VendorFailure } from "@/lib/nodes";

/** For an error's `code`, and for a post's `fail_reason`. */
const ADVICE: Record<string, string> = {
  auth_removed: "The account withdrew its consent. A person must connect it again",
  duration_check_failed: "Shorten the video to the maxVideoSeconds of tiktok_get_creator_info",
  file_format_check_failed: "Use MP4, WebM or MOV for a video, and JPEG or WebP for a photo",
  frame_rate_check_failed: "Use 23 to 60 frames a second",
  internal: "The fault is TikTok's. Post it again",
  photo_pull_failed: "Each photo's address must be public and must not redirect",
  picture_size_check_failed:
    "A video's sides must be 360 to 4,096 pixels, and a photo at most 1080p",
  reached_active_user_cap: "Too many accounts have posted through this app today. Post tomorrow",
  scope_not_authorized: "The account was connected without the scope video.publish",
  spam_risk: "TikTok suspects spam. Do not post it again",
  spam_risk_text: "TikTok takes the caption for spam. Do not post it again as it is",
  spam_risk_too_many_posts: "The account has reached its daily limit. Post tomorrow",
  spam_risk_user_banned_from_posting: "TikTok has barred the account from posting",
  unaudited_client_can_only_post_to_private_accounts:
    "Until TikTok has audited the app, both the account and the post must be private",
  url_ownership_unverified:
    "An admin must verify the photos' domain in the TikTok app's settings. For a stored file, that is Patchbay's own",
};

/** A new token would lack the scope too, so there is no point in a refresh. */
const CODES: Record<string, VendorFailure["code"]> = {
  access_token_invalid: "reconnect_required",
  rate_limit_exceeded: "rate_limited",
  scope_not_authorized: "credential_invalid",
};

/** Every reply has an `error`, and some failures come with status 200. */
export function readFailure({ error }: JsonObject): VendorFailure | undefined {
  if (!isJsonObject(error) || error.code === "ok") return undefined;
  const code = String(error.code);
  return { message: explainCode(code, String(error.message ?? "")), code: CODES[code] };
}

export function explainCode(code: string, message = ""): string {
  return [code, message.replace(/\.$/, ""), ADVICE[code]].filter(Boolean).join(". ");
}
