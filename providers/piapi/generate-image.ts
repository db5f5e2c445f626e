import { fileField, identifier, storedFile, Type } from "@/lib/nodes";
import { GENERATES } from "@/providers/_chat/fields";
import { aspectRatioField, belongsInOptions, taskFields } from "./fields";
import { piapi } from "./provider";
import { pollTask, startTask, storeResults } from "./task";
import { imageAddress } from "./upload";

export const generateImage = piapi.job({
  id: "generate_image",
  title: "Generate image",
  description: "Make an image from a description, or edit images, and store it as a file.",
  hints: GENERATES,
  input: Type.Object({
    prompt: Type.String({ title: "Prompt", description: "What to show or change.", minLength: 1 }),
    images: Type.Optional(
      Type.Array(fileField({ title: "Image", description: "A PNG, JPEG or WebP image." }), {
        title: "Images",
        description: "For gemini, images to edit or draw on.",
      }),
    ),
    aspectRatio: aspectRatioField,
    resolution: Type.Optional(identifier({ title: "Resolution", description: "1K, 2K or 4K." })),
    ...taskFields(
      { model: "gemini", taskType: "nano-banana-2" },
      "Such as nano-banana-pro for gemini, or txt2img for Qubico/flux1-dev.",
    ),
  }),
  content: ["prompt"],
  overrides: { options: ["prompt", "images", "aspectRatio", "resolution"] },
  fetchedField: "options",
  output: storedFile,
  async start(call) {
    const { model, prompt, images = [], aspectRatio, resolution } = call.input;
    if (images.length > 0 && model !== "gemini") throw belongsInOptions("images", "gemini");
    const urls = [];
    for (const image of images) urls.push(await imageAddress(call, image));
    return startTask(call, {
      prompt,
      image_urls: urls.length > 0 ? urls : undefined,
      aspect_ratio: aspectRatio,
      resolution: resolution?.toUpperCase(),
    });
  },
  poll: pollTask,
  finish: storeResults,
});
