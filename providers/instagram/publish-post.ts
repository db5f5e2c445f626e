import { fileField, Type } from "@/lib/nodes";
import { accountField, findAccount } from "./account";
import { createContainer, IMAGE_LIMITS } from "./container";
import { instagram } from "./provider";
import { captionField, publishing } from "./publishing";

export const publishPost = instagram.job({
  id: "publish_post",
  title: "Publish post",
  description:
    "Publish an image, or a carousel of several, on Instagram. For a video, use instagram_publish_reel.",
  keywords: ["image"],
  // Instagram fetches each image before it answers.
  slow: true,
  input: Type.Object({
    account: accountField,
    files: Type.Array(fileField({ title: "Image", description: "A JPEG image." }), {
      title: "Images",
      description:
        "1 to 20 JPEG images of up to 8 MB, each between 4:5 upright and 1.91:1 wide. All are cropped to the shape of the first.",
      minItems: 1,
      maxItems: 20,
    }),
    caption: captionField,
  }),
  content: ["caption"],
  async start({ input, api, files }) {
    const { caption } = input;
    const urls = await Promise.all(input.files.map((file) => files.publicUrl(file, IMAGE_LIMITS)));
    const account = await findAccount(api, input.account);
    if (urls.length === 1) return createContainer(api, account, { image_url: urls[0], caption });

    const slides = [];
    for (const url of urls) {
      slides.push(await createContainer(api, account, { image_url: url, is_carousel_item: true }));
    }
    const children = slides.map(({ id }) => id).join(",");
    return createContainer(api, account, { media_type: "CAROUSEL", children, caption });
  },
  ...publishing,
});
