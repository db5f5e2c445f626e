import { choice, fileField, identifier, invalidArguments, storedFile, Type } from "@/lib/nodes";
import { GENERATES, modelField } from "@/providers/_chat/fields";
import { modelId } from "@/providers/_gemini/api";
import { inlineImages } from "@/providers/_gemini/inline-images";
import { pollVideo } from "./interaction";
import { veo } from "./provider";

const DEFAULT_MODEL = "gemini-omni-1.2-flash";

export const generateVideo = veo.job({
  id: "generate_video",
  title: "Generate video",
  description:
    "Make a short video with sound, from a description or from images, and store it as a file. It takes minutes.",
  hints: GENERATES,
  input: Type.Object({
    prompt: Type.String({
      title: "Prompt",
      description: "What happens, with camera and sound, and what each image is for.",
      minLength: 1,
    }),
    images: Type.Optional(
      Type.Array(fileField({ title: "Image", description: "A PNG, JPEG or WebP image." }), {
        title: "Images",
        description: "A first frame, a first and a last, or subjects to show. Up to 14 MiB in all.",
        maxItems: 6,
      }),
    ),
    model: modelField(DEFAULT_MODEL, "Any Gemini Omni model. The veo- models are shut down."),
    aspectRatio: Type.Optional(
      choice(["16:9", "9:16"], { title: "Aspect ratio", description: "By default, 16:9." }),
    ),
    resolution: Type.Optional(
      identifier({ title: "Resolution", description: "360p, 720p (the default), 1080p or 4k." }),
    ),
    durationSeconds: Type.Optional(
      Type.Integer({
        title: "Seconds",
        description: "From 3 to 15, or to 10 between two frames. By default, 10.",
        minimum: 1,
      }),
    ),
  }),
  content: ["prompt"],
  output: storedFile,
  async start({ input, api, files }) {
    const model = modelId(input.model);
    if (/^veo/i.test(model)) {
      throw invalidArguments(
        `Google no longer serves Veo models to Gemini API keys. Use ${DEFAULT_MODEL}, which replaces them.`,
      );
    }
    const images = await inlineImages(files, input.images ?? []);
    const { id } = await api.post<{ id: string }>("interactions", {
      model,
      input: [
        ...images.map(({ mimeType, data }) => ({ type: "image", mime_type: mimeType, data })),
        { type: "text", text: input.prompt },
      ],
      response_format: {
        type: "video",
        // Google asks for this above 4 MB, though a poll may still get the video inline.
        delivery: "uri",
        aspect_ratio: input.aspectRatio,
        resolution: input.resolution?.toLowerCase(),
        duration: input.durationSeconds && `${input.durationSeconds}s`,
      },
      background: true,
    });
    return { id };
  },
  poll: ({ api, state }) => pollVideo(api, state.id),
  finish({ api, files, ready }) {
    const labels = { name: "video", mediaType: ready.mediaType };
    return "base64" in ready
      ? files.save({ ...labels, content: Buffer.from(ready.base64, "base64") })
      : api.download(ready.downloadPath, { ...labels, query: { alt: "media" } });
  },
});
