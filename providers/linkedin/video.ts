import { type InputFile, rawBody, uploadInParts } from "@/lib/nodes";
import type { LinkedInApi } from "./api";

interface Session {
  video: string;
  uploadToken?: string;
  uploadInstructions: { uploadUrl: string; firstByte: number; lastByte: number }[];
}

/** Answers with its URN. */
export async function uploadVideo(
  api: LinkedInApi,
  owner: string,
  file: InputFile,
): Promise<string> {
  const { value } = await api.versioned.post<{ value: Session }>(
    "videos",
    { initializeUploadRequest: { owner, fileSizeBytes: file.size } },
    { query: { action: "initializeUpload" }, effect: "none" },
  );
  const { video, uploadToken = "", uploadInstructions } = value;

  // Unlike an image, a part must come without the token.
  const replies = await uploadInParts(file, uploadInstructions, (part, { uploadUrl }) => {
    const body = rawBody(part, "application/octet-stream");
    return api.plain.send(new URL(uploadUrl), { method: "PUT", body, effect: "none" });
  });
  const uploadedPartIds = replies.map(({ headers }) => headers.etag?.replaceAll('"', ""));

  await api.versioned.send("videos", {
    method: "POST",
    query: { action: "finalizeUpload" },
    body: { finalizeUploadRequest: { video, uploadToken, uploadedPartIds } },
    effect: "none",
  });
  return video;
}
