import { dictionary, identifier, invalidArguments, Type } from "@/lib/nodes";

export const aspectRatioField = Type.Optional(
  identifier({ title: "Aspect ratio", description: "Such as 16:9, 9:16 or 1:1." }),
);

/** PiAPI names what to run by a model and one of that model's task types. */
export function taskFields(defaults: { model: string; taskType: string }, examples: string) {
  return {
    model: identifier({
      title: "Model",
      description: "PiAPI's name for the model. With another one, give its taskType too.",
      default: defaults.model,
    }),
    taskType: identifier({
      title: "Task type",
      description: `What the model is to do. ${examples}`,
      default: defaults.taskType,
    }),
    options: Type.Optional(
      dictionary(Type.Unknown(), {
        title: "Options",
        description:
          "More of the task's input, under the names in PiAPI's docs. A value may be a file's reference, such as file:<id>.",
      }),
    ),
  };
}

/** Each model has its own name for an image. Under another, it would be paid for and ignored. */
export function belongsInOptions(field: string, takenBy: string): Error {
  return invalidArguments(
    `"${field}" is only for ${takenBy}. For another model, give the file in "options", under that model's name for it, such as image, image_url or image_urls.`,
  );
}
