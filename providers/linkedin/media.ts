import { type InputFile, invalidArguments, MIB, type NodeFiles } from "@/lib/nodes";
import type { LinkedInApi } from "./api";
import { IMAGE_TYPES, uploadImage } from "./images";
import { uploadVideo } from "./video";

const VIDEO_TYPE = "video/mp4";
const LIMITS = { maxBytes: 500 * MIB, mediaTypes: [...IMAGE_TYPES, VIDEO_TYPE] };

interface MediaInput {
  files: string[];
  altTexts?: string[];
  title?: string;
}

export async function openMedia(files: NodeFiles, input: MediaInput): Promise<InputFile[]> {
  const opened = await Promise.all(input.files.map((source) => files.open(source, LIMITS)));
  const video = opened.find(isVideo);
  if (video && opened.length > 1) {
    throw invalidArguments(`"${video.name}" is a video, so it must be the only file.`);
  }
  if (input.title && !video) throw invalidArguments('"title" is only for a video.');
  if ((input.altTexts?.length ?? 0) > (video ? 0 : opened.length)) {
    throw invalidArguments('"altTexts" has more items than there are images.');
  }
  return opened;
}

/** Answers with a post's `content`, and with the URNs to wait for. */
export async function uploadMedia(
  api: LinkedInApi,
  owner: string,
  media: InputFile[],
  { altTexts = [], title }: MediaInput,
): Promise<{ content: object; assets: string[] }> {
  const videoFile = media.find(isVideo);
  if (videoFile) {
    const video = await uploadVideo(api, owner, videoFile);
    return { content: { media: { id: video, title } }, assets: [video] };
  }
  const images = [];
  for (const [index, file] of media.entries()) {
    images.push({ id: await uploadImage(api, owner, file), altText: altTexts[index] || undefined });
  }
  const content = images.length === 1 ? { media: images[0] } : { multiImage: { images } };
  return { content, assets: images.map(({ id }) => id) };
}

function isVideo({ mediaType }: InputFile): boolean {
  return mediaType === VIDEO_TYPE;
}
