import { fileField, identifier, Type } from "@/lib/nodes";
import { findMember } from "./api";
import { openMedia, uploadMedia } from "./media";
import { publishedPost, sendPost, textField, visibilityField } from "./new-post";
import { pollAssets } from "./processing";
import { linkedin } from "./provider";

export const publishMediaPost = linkedin.job({
  id: "publish_media_post",
  title: "Publish media post",
  description:
    "Publish images or a video on the connected person's LinkedIn profile. It appears once LinkedIn has processed the files.",
  hints: { readOnly: false, destructive: false },
  slow: true,
  input: Type.Object({
    files: Type.Array(fileField({ title: "File", description: "An image or a video." }), {
      title: "Files",
      description:
        "Up to 20 JPEG, PNG or GIF images of 36 megapixels each, or one MP4 video of 3 seconds to 30 minutes and up to 500 MB.",
      minItems: 1,
      maxItems: 20,
    }),
    text: Type.Optional(textField),
    altTexts: Type.Optional(
      Type.Array(Type.String({ maxLength: 4086 }), {
        title: "Alt texts",
        description: "For images: what each shows, in their order, for people who cannot see it.",
      }),
    ),
    title: Type.Optional(identifier({ title: "Title", description: "For a video: its title." })),
    visibility: visibilityField,
  }),
  content: ["text"],
  output: Type.Object({
    ...publishedPost.properties,
    warning: Type.Optional(Type.String({ description: "Set if the post may be hidden." })),
  }),
  // LinkedIn allows a member 150 requests a day.
  pollSeconds: 30,
  async start({ input, api, files }) {
    const media = await openMedia(files, input);
    const author = (await findMember(api)).urn;
    return { author, ...(await uploadMedia(api, author, media, input)) };
  },
  poll: ({ api, state }) => pollAssets(api, state),
  async publish({ input, api, state, ready: { warning } }) {
    return { ...(await sendPost(api, { ...input, ...state })), warning };
  },
});
