import { type InputFile, rawBody } from "@/lib/nodes";
import type { LinkedInApi } from "./api";

export const IMAGE_TYPES = ["image/jpeg", "image/png", "image/gif"];

/** Answers with its URN. */
export async function uploadImage(
  api: LinkedInApi,
  owner: string,
  file: InputFile,
): Promise<string> {
  const { value } = await api.versioned.post<{ value: { uploadUrl: string; image: string } }>(
    "images",
    { initializeUploadRequest: { owner } },
    { query: { action: "initializeUpload" }, effect: "none" },
  );
  const body = rawBody(file, file.mediaType);
  await api.versioned.send(new URL(value.uploadUrl), { method: "PUT", body, effect: "none" });
  return value.image;
}
