import type { Advice } from "@/providers/_meta/errors";

export const ADVICE: Advice = {
  10: "A person must connect the account again, granting every permission. Someone whose role on the Page comes from a business portfolio must paste a token that also has ads_read",
  2207004: "Give an image of up to 8 MB",
  2207005: "Give a JPEG image",
  2207009: "Crop the image to between 4:5 upright and 1.91:1 wide",
  2207026: "Give an MP4 or MOV file with H.264 or HEVC video and AAC audio",
  2207027: "Nothing was published. Try again in a minute",
  2207042:
    "The account has published all that Instagram allows in 24 hours. Trying again now won't help",
  2207050: "A person must sign in to the Instagram app, and resolve the account's restriction",
  2207051: "Instagram suspects spam. Look at instagram_list_media before you publish it again",
  2207052: "The address must be public, and answer with the JPEG itself and not a web page",
};
