import { fileField, invalidArguments, storedFile, Type } from "@/lib/nodes";
import { GENERATES } from "@/providers/_chat/fields";
import { aspectRatioField, belongsInOptions, taskFields } from "./fields";
import { piapi } from "./provider";
import { pollTask, startTask, storeResults } from "./task";
import { imageAddress } from "./upload";

const KLING = { model: "kling", taskType: "video_generation" };
const KLING_DEFAULTS = { version: "3.0", mode: "std" };

export const generateVideo = piapi.job({
  id: "generate_video",
  title: "Generate video",
  description:
    'Make a short video from a description or an image, and store it as a file. It takes minutes. By default it is Kling 3.0 at 720p; the options {"mode": "pro", "enable_audio": true} give 1080p and sound.',
  hints: GENERATES,
  input: Type.Object({
    prompt: Type.String({ title: "Prompt", description: "What happens.", minLength: 1 }),
    firstFrame: Type.Optional(
      fileField({ title: "First frame", description: "For Kling, an image to begin with." }),
    ),
    lastFrame: Type.Optional(
      fileField({ title: "Last frame", description: "For Kling, an image to end on." }),
    ),
    durationSeconds: Type.Optional(
      Type.Integer({ title: "Seconds", description: "For Kling 3.0, from 3 to 15.", minimum: 1 }),
    ),
    aspectRatio: aspectRatioField,
    ...taskFields(KLING, "Such as seedance-2.5 for seedance."),
  }),
  content: ["prompt"],
  overrides: { options: ["prompt", "firstFrame", "lastFrame", "durationSeconds", "aspectRatio"] },
  fetchedField: "options",
  output: storedFile,
  async start(call) {
    const { model, taskType, prompt, firstFrame, lastFrame, durationSeconds, aspectRatio } =
      call.input;
    if (lastFrame && !firstFrame) throw invalidArguments('"lastFrame" needs a "firstFrame".');
    if (firstFrame && (model !== KLING.model || taskType !== KLING.taskType)) {
      throw belongsInOptions("firstFrame", "kling's video_generation");
    }
    return startTask(call, {
      ...(model === KLING.model && KLING_DEFAULTS),
      prompt,
      image_url: await imageAddress(call, firstFrame),
      image_tail_url: await imageAddress(call, lastFrame),
      duration: durationSeconds,
      aspect_ratio: aspectRatio,
    });
  },
  poll: pollTask,
  finish: storeResults,
});
