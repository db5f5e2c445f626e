import { JobFailed, Pending, path } from "@/lib/nodes";
import type { LinkedInApi } from "./api";

interface Asset {
  status?: string;
  processingFailureReason?: string;
}

/** How LinkedIn declines to say: the token may only write, or the endpoint is gone. */
const WITHHELD = [400, 403, 404, 410, 426];
const UNCONFIRMED =
  "It was posted, but LinkedIn would not say whether it could process the files, and it hides a post whose file failed. Open the url to be sure.";

/** LinkedIn accepts a post whose file has failed, and shows it to nobody. So each is awaited. */
export async function pollAssets(
  api: LinkedInApi,
  state: { assets: string[]; available?: string[] },
): Promise<Pending | { warning?: string }> {
  let warning: string | undefined;
  const available = [...(state.available ?? [])];
  // The last to be uploaded is the likeliest to be unfinished, and requests are rationed.
  for (const [index, urn] of [...state.assets.entries()].reverse()) {
    if (available.includes(urn)) continue;
    const { status, processingFailureReason: cause = "Check its format and size" } =
      await readAsset(api, urn);
    if (status === "PROCESSING_FAILED") {
      throw new JobFailed(
        `LinkedIn could not process file ${index + 1}, so nothing was posted. ${cause}`,
      );
    }
    if (!status) warning = UNCONFIRMED;
    else if (status === "AVAILABLE") available.push(urn);
    else return new Pending("processing").withState({ ...state, available });
  }
  return { warning };
}

/** Only the unversioned API tells a member's token about an image. */
async function readAsset({ versioned, plain }: LinkedInApi, urn: string): Promise<Asset> {
  const request = { headers: { "x-restli-protocol-version": "2.0.0" }, accept: WITHHELD };
  const { status, json } = urn.startsWith("urn:li:video:")
    ? await versioned.send<Asset>(path`videos/${urn}`, request)
    : await plain.send<Asset>(path`images/${urn}`, request);
  return (status < 300 && json) || {};
}
