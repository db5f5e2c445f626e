import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evenRanges, MIB } from "@/lib/nodes";
import { startProvider } from "@/testing/provider";
import { planChunks } from "./video";

const UPLOADS = "https://open-upload.tiktokapis.com";
const { call, vendor, addFile, testCredential } = await startProvider("tiktok", {
  origins: ["https://open.tiktokapis.com", UPLOADS],
  credential: { accessToken: "act.tiktok-token" },
  env: { PATCHBAY_URL: "https://example.com" },
});

const ok = (data) => ({ json: { data, error: { code: "ok", message: "", log_id: "1" } } });
const failure = (status, code) => ({ status, json: { error: { code, message: "", log_id: "1" } } });

const CREATOR = ok({
  creator_username: "example",
  creator_nickname: "Example",
  privacy_level_options: ["PUBLIC_TO_EVERYONE", "MUTUAL_FOLLOW_FRIENDS", "SELF_ONLY"],
  comment_disabled: false,
  duet_disabled: true,
  stitch_disabled: false,
  max_video_post_duration_sec: 300,
});
const STARTED = ok({ publish_id: "v_pub_file~v2.1", upload_url: `${UPLOADS}/video/?upload_id=1` });
const COMPLETE = ok({ status: "PUBLISH_COMPLETE" });
const video = await addFile("clip.mp4", Buffer.from("video"));

test("the credential's test names the account", async () => {
  vendor.answer(CREATOR);
  expect(await testCredential()).toMatchObject({ account: "@example" });
});

test("every size is cut by TikTok's rules", () => {
  const sizes = fc.oneof(
    fc.integer({ min: 1, max: 70 * MIB }),
    fc.integer({ min: 1, max: 4096 * MIB }),
  );
  fc.assert(
    fc.property(sizes, (size) => {
      const { chunkBytes, count } = planChunks(size);
      const last = evenRanges(size, chunkBytes, count).at(-1);
      expect(count).toBe(Math.floor(size / chunkBytes));
      expect(count).toBeLessThanOrEqual(1000);
      expect(chunkBytes).toBeGreaterThanOrEqual(Math.min(size, 5 * MIB));
      expect(last.lastByte).toBe(size - 1);
      expect(size - last.firstByte).toBeLessThan(64e6);
    }),
  );
});

test("an errand: learn what the account allows, and publish with that", async () => {
  const complete =
    '{"data":{"status":"PUBLISH_COMPLETE","publicaly_available_post_id":[7287840497870462977]},"error":{"code":"ok"}}';
  const processing = ok({ status: "PROCESSING_UPLOAD" });
  vendor.answer(CREATOR, CREATOR, STARTED, { status: 201 }, processing, { body: complete });
  const [creator] = (await call("tiktok_get_creator_info")).items;
  const input = {
    video,
    privacy: creator.privacyOptions.at(-1),
    allowComments: creator.allowComments,
  };
  const { items } = await call("tiktok_publish_post", input);

  expect(creator).toEqual({
    username: "example",
    nickname: "Example",
    privacyOptions: ["private", "friends", "public"],
    allowComments: true,
    allowDuets: false,
    allowStitches: true,
    maxVideoSeconds: 300,
  });
  const postId = "7287840497870462977";
  expect(items).toEqual([
    { postId, privacy: "public", url: `https://www.tiktok.com/@example/video/${postId}` },
  ]);
  expect(vendor.requests.slice(1, 5)).toMatchObject([
    { method: "POST", path: "/v2/post/publish/creator_info/query/" },
    {
      path: "/v2/post/publish/video/init/",
      json: {
        post_info: { privacy_level: "PUBLIC_TO_EVERYONE", disable_comment: false },
        source_info: { video_size: 5, chunk_size: 5, total_chunk_count: 1 },
      },
    },
    { method: "PUT", query: { upload_id: "1" }, headers: { "content-range": "bytes 0-4/5" } },
    { path: "/v2/post/publish/status/fetch/", json: { publish_id: "v_pub_file~v2.1" } },
  ]);
});

describe("publish_post", () => {
  test("is private by default, and sends the chunks without the token", async () => {
    const bytes = randomBytes(12 * MIB + 7);
    vendor.answer(CREATOR, STARTED, { status: 206 }, { status: 201 }, COMPLETE);
    const input = { video: await addFile("a.webm", bytes), caption: "Été #fyp" };
    const { items } = await call("tiktok_publish_post", input);

    expect(items).toEqual([{ privacy: "private", url: "https://www.tiktok.com/@example" }]);
    const [, start, first, last] = vendor.requests;
    expect(start.json).toEqual({
      post_info: {
        title: "Été #fyp",
        privacy_level: "SELF_ONLY",
        disable_comment: true,
        disable_duet: true,
        disable_stitch: true,
        brand_content_toggle: false,
        brand_organic_toggle: false,
        is_aigc: false,
      },
      source_info: {
        source: "FILE_UPLOAD",
        video_size: bytes.length,
        chunk_size: 6 * MIB,
        total_chunk_count: 2,
      },
    });
    expect(last.headers).toMatchObject({
      "content-type": "video/webm",
      "content-range": `bytes ${6 * MIB}-${bytes.length - 1}/${bytes.length}`,
    });
    expect(last.headers).not.toHaveProperty("authorization");
    expect(Buffer.concat([first.bytes, last.bytes]).equals(bytes)).toBe(true);
  });

  test("gives TikTok links to photos", async () => {
    vendor.answer(CREATOR, ok({ publish_id: "p_pub_url~v2.1" }), COMPLETE);
    const photos = [await addFile("a.jpg", "a")];
    expect((await call("tiktok_publish_post", { photos, caption: "Hi" })).items).toHaveLength(1);
    expect(vendor.requests[1]).toMatchObject({
      path: "/v2/post/publish/content/init/",
      json: {
        media_type: "PHOTO",
        post_mode: "DIRECT_POST",
        post_info: { description: "Hi", privacy_level: "SELF_ONLY" },
        source_info: {
          source: "PULL_FROM_URL",
          photo_images: [expect.stringMatching(/^https:\/\/example\.com\//)],
          photo_cover_index: 0,
        },
      },
    });
  });

  test("never repeats a last chunk whose reply was lost", async () => {
    vendor.answer(CREATOR, STARTED, "reset");
    expect((await call("tiktok_publish_post", { video })).error).toMatch(/^outcome_unknown/);
    expect(vendor.requests).toHaveLength(3);
  });

  test.each([
    ["frame_rate_check_failed", /^upstream_error.*23 to 60/],
    ["spam_risk_text", /^upstream_error.*caption.*Do not post it again/],
  ])("says what to do when TikTok gives up with %s", async (fail_reason, advice) => {
    vendor.answer(CREATOR, STARTED, { status: 201 }, ok({ status: "FAILED", fail_reason }));
    expect((await call("tiktok_publish_post", { video })).error).toMatch(advice);
  });

  test.each([
    [{}, 'either "video" or "photos"'],
    [{ video, photos: [video] }, 'either "video" or "photos"'],
    [{ photos: [video], synthetic: true }, "only for a video"],
    [{ photos: [video] }, "is video/mp4"],
    [{ video, caption: "👍".repeat(1101) }, "as 2202 characters"],
    [{ video, paidPartnership: true }, "cannot be private"],
    [{ video, privacy: "followers" }, "one of: private, friends, public"],
    [{ video, allowDuets: true }, 'rule out "allowDuets"'],
  ])("refuses bad input before it starts a post (%#)", async (input, cause) => {
    vendor.answer(CREATOR);
    expect((await call("tiktok_publish_post", input)).error).toContain(cause);
    expect(vendor.requests.filter(({ path }) => path.endsWith("/init/"))).toEqual([]);
  });

  test.each([
    [[failure(200, "spam_risk_too_many_posts")], /^upstream_error.*Post tomorrow/],
    [
      [CREATOR, failure(403, "unaudited_client_can_only_post_to_private_accounts")],
      /^upstream_error.*audited/,
    ],
    [[failure(401, "scope_not_authorized")], /^credential_invalid.*video\.publish/],
  ])("an error says what to do (%#)", async (replies, error) => {
    vendor.answer(...replies);
    expect((await call("tiktok_publish_post", { video })).error).toMatch(error);
  });
});
