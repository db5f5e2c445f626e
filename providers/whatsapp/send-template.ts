import { dictionary, fileField, identifier, invalidArguments, Type } from "@/lib/nodes";
import { MEDIA_LIMITS, uploadMedia } from "./media";
import { send, sentMessage } from "./message";
import { fillIn } from "./parameters";
import { whatsapp } from "./provider";
import { readRecipient, recipientField } from "./recipient";
import { findApproved, headerKind } from "./template";

export const sendTemplate = whatsapp.node({
  id: "send_template",
  title: "Send template",
  description:
    "Send an approved WhatsApp template, the only way to reach someone who has not written in the last 24 hours. Meta may charge for it.",
  hints: { readOnly: false, destructive: false, idempotent: false },
  slowWith: ["headerFile"],
  input: Type.Object({
    to: recipientField,
    template: identifier({
      title: "Template",
      description: "A name from whatsapp_list_templates.",
    }),
    language: Type.Optional(
      identifier({
        title: "Language",
        description: "Such as en_US. Needed only if the template is approved in several.",
      }),
    ),
    parameters: Type.Optional(
      dictionary(Type.String(), {
        title: "Parameters",
        description:
          'One line of text for each of the parameters that whatsapp_list_templates shows, such as {"1": "A-17", "header.1": "Monday"}.',
      }),
    ),
    headerFile: Type.Optional(
      fileField({
        title: "Header file",
        description: "For a template that shows an image, video or document above its text.",
      }),
    ),
  }),
  content: ["parameters"],
  output: sentMessage,
  async run({ input, api, files }) {
    const to = readRecipient(input.to);
    const template = await findApproved(api, input);
    const components = fillIn(template, input.parameters);

    const kind = headerKind(template);
    if (kind && input.headerFile) {
      const media = await uploadMedia(api, await files.open(input.headerFile, MEDIA_LIMITS[kind]));
      components.unshift({ type: "header", parameters: [{ type: kind, [kind]: media }] });
    } else if (kind || input.headerFile) {
      const toDo = kind ? `Give its ${kind} as` : "It shows no file, so leave out";
      throw invalidArguments(`Check the header of "${template.name}". ${toDo} "headerFile".`);
    }
    const language = { policy: "deterministic", code: template.language };
    return send(api, to, "template", { name: template.name, language, components });
  },
});
