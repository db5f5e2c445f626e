import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startProvider } from "@/testing/provider";
import { toLittleText } from "./little-text";

const UPLOADS = "https://www.linkedin.com";
const { call, vendor, addFile, testCredential } = await startProvider("linkedin", {
  origins: ["https://api.linkedin.com", UPLOADS],
  credential: { accessToken: "linkedin-token" },
});

const AUTHOR = "urn:li:person:aB3x";
const POST_ID = "urn:li:share:7287840497870462977";
const VIDEO = "urn:li:video:C4E10AQ";
const MEMBER = { json: { sub: "aB3x", name: "Example Member" } };
const POSTED = { status: 201, headers: { "x-restli-id": POST_ID } };
const PUBLISHED = [{ postId: POST_ID, url: `https://www.linkedin.com/feed/update/${POST_ID}/` }];

const lastBody = () => vendor.requests.at(-1).json;

describe("little text", () => {
  test.each([
    ["Q3 (final) is *up*", "Q3 \\(final\\) is \\*up\\*"],
    ["@[Example](urn:li:person:1)", "\\@\\[Example\\]\\(urn:li:person:1\\)"],
    ["#été and #2027goals, not C# or #1", "#été and #2027goals, not C\\# or \\#1"],
    ["https://example.com/a_b#c", "https://example.com/a\\_b\\#c"],
    ["C:\\new\r\nline", "C:\\\\new\nline"],
  ])("%j is written %j", (text, written) => {
    expect(toLittleText(text)).toBe(written);
  });

  test("reads back as it was typed, with no markup but hashtags", () => {
    const unit = fc.constantFrom(..."\\|{}@[]()<>#*_~ \naé1👍");
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        const written = toLittleText(text);
        expect(written.replace(/\\(.)/g, "$1")).toBe(text);
        expect(written.replace(/\\.|#1*[aé]/g, "")).not.toMatch(/[\\|{}@[\]()<>#*_~]/);
      }),
    );
  });
});

test("the credential's test names the member", async () => {
  vendor.answer(MEMBER);
  expect(await testCredential()).toMatchObject({ account: "Example Member" });
  expect(vendor.requests[0].path).toBe("/v2/userinfo");
  expect(vendor.requests[0].headers).not.toHaveProperty("linkedin-version");
});

describe("publish_post", () => {
  test("an errand: posts from words alone, as the token's member", async () => {
    vendor.answer(MEMBER, POSTED);
    const input = { text: "Größer (v2)", link: "https://example.com/a", linkTitle: "News" };
    expect((await call("linkedin_publish_post", input)).items).toEqual(PUBLISHED);
    expect(vendor.requests[1]).toMatchObject({
      path: "/rest/posts",
      headers: { "linkedin-version": "202611", "x-restli-protocol-version": "2.0.0" },
    });
    expect(lastBody()).toEqual({
      author: AUTHOR,
      commentary: "Größer \\(v2\\)",
      visibility: "PUBLIC",
      distribution: {
        feedDistribution: "MAIN_FEED",
        targetEntities: [],
        thirdPartyDistributionChannels: [],
      },
      lifecycleState: "PUBLISHED",
      content: { article: { source: "https://example.com/a", title: "News" } },
    });
  });

  test.each([
    [{ text: "a".repeat(3001) }, "3000"],
    [{ text: "a", link: "https://example.com" }, "together"],
  ])("refuses bad input before anything is sent (%#)", async (input, cause) => {
    vendor.answer();
    expect((await call("linkedin_publish_post", input)).error).toContain(cause);
    expect(vendor.requests).toEqual([]);
  });

  test("says that it succeeded if the id is missing", async () => {
    vendor.answer(MEMBER, { status: 201, odd: true });
    expect((await call("linkedin_publish_post", { text: "a" })).notice).toContain("do not repeat");
  });

  test.each([
    [403, "Not enough permissions to access: posts.CREATE", /^upstream_error.*w_member_social/],
    [422, `Content is a duplicate of ${POST_ID}`, /^upstream_error.*already published/],
    [426, "Requested version 20261101 is not active", /^upstream_error.*update Patchbay/],
  ])("%i says what to do", async (status, message, error) => {
    vendor.answer(MEMBER, { status, json: { status, message } });
    expect((await call("linkedin_publish_post", { text: "a" })).error).toMatch(error);
  });
});

describe("publish_media_post", () => {
  const image = (n) => [
    { json: { value: { uploadUrl: `${UPLOADS}/dms-uploads/${n}`, image: `urn:li:image:${n}` } } },
    { status: 201 },
  ];
  const uploadInstructions = [
    { uploadUrl: `${UPLOADS}/dms-uploads/1`, firstByte: 0, lastByte: 5 },
    { uploadUrl: `${UPLOADS}/dms-uploads/2`, firstByte: 6, lastByte: 9 },
  ];
  const VIDEO_UPLOAD = [
    MEMBER,
    { json: { value: { video: VIDEO, uploadToken: "", uploadInstructions } } },
    { headers: { etag: '"first"' } },
    { headers: { etag: "/ambry-video/second.bin" } },
    {},
  ];
  const state = (status) => ({ json: { status } });
  const AVAILABLE = state("AVAILABLE");
  const bytes = randomBytes(10);
  const postImages = async (more = {}) => {
    const files = [await addFile("a.png", "a"), await addFile("b.jpg", "b")];
    return call("linkedin_publish_media_post", { files, ...more });
  };
  const postVideo = async () =>
    call("linkedin_publish_media_post", { files: [await addFile("a.mp4", bytes)], title: "Demo" });

  test("asks no more about an image that is ready", async () => {
    const polls = [AVAILABLE, state("PROCESSING"), AVAILABLE];
    vendor.answer(MEMBER, ...image(1), ...image(2), ...polls, POSTED);
    expect((await postImages()).items).toEqual(PUBLISHED);
    expect(vendor.requests.slice(5, -1).map(({ path }) => path.at(-1))).toEqual(["2", "1", "1"]);
  });

  test("uploads an image with the token, and waits for it", async () => {
    vendor.answer(MEMBER, ...image(1), state("PROCESSING"), AVAILABLE, POSTED);
    const input = { files: [await addFile("a.png", bytes)], visibility: "connections" };
    expect((await call("linkedin_publish_media_post", input)).items).toEqual(PUBLISHED);
    expect(vendor.requests.slice(1, 5)).toMatchObject([
      {
        path: "/rest/images",
        query: { action: "initializeUpload" },
        json: { initializeUploadRequest: { owner: AUTHOR } },
      },
      { method: "PUT", bytes, headers: { authorization: "Bearer linkedin-token" } },
      { method: "GET", path: "/v2/images/urn%3Ali%3Aimage%3A1" },
      { method: "GET", path: "/v2/images/urn%3Ali%3Aimage%3A1" },
    ]);
    expect(lastBody()).toMatchObject({
      commentary: "",
      visibility: "CONNECTIONS",
      content: { media: { id: "urn:li:image:1" } },
    });
  });

  test("keeps several images in order, each with its alt text", async () => {
    vendor.answer(MEMBER, ...image(1), ...image(2), AVAILABLE, AVAILABLE, POSTED);
    await postImages({ altTexts: ["", "A chart"] });
    const images = [{ id: "urn:li:image:1" }, { id: "urn:li:image:2", altText: "A chart" }];
    expect(lastBody().content).toEqual({ multiImage: { images } });
  });

  test("uploads a video in LinkedIn's parts, without the token, and waits for it", async () => {
    vendor.answer(...VIDEO_UPLOAD, AVAILABLE, POSTED);
    expect((await postVideo()).items).toEqual(PUBLISHED);

    const [, start, first, second, end, poll] = vendor.requests;
    expect(start.json).toEqual({ initializeUploadRequest: { owner: AUTHOR, fileSizeBytes: 10 } });
    expect([first.bytes, second.bytes]).toEqual([bytes.subarray(0, 6), bytes.subarray(6)]);
    expect(first.headers).not.toHaveProperty("authorization");
    expect(end.json.finalizeUploadRequest).toEqual({
      video: VIDEO,
      uploadToken: "",
      uploadedPartIds: ["first", "/ambry-video/second.bin"],
    });
    expect(poll.path).toBe("/rest/videos/urn%3Ali%3Avideo%3AC4E10AQ");
    expect(lastBody().content).toEqual({ media: { id: VIDEO, title: "Demo" } });
  });

  test.each([
    ["a video", postVideo, VIDEO_UPLOAD, 403],
    ["an image", postImages, [MEMBER, ...image(1), ...image(2), AVAILABLE], 404],
  ])("warns of %s whose state LinkedIn withholds", async (_kind, post, uploads, status) => {
    vendor.answer(...uploads, { status, json: { status } }, POSTED);
    const warning = expect.stringContaining("Open the url");
    expect((await post()).items).toEqual([{ ...PUBLISHED[0], warning }]);
  });

  test("posts nothing if one of the images fails", async () => {
    vendor.answer(MEMBER, ...image(1), ...image(2), AVAILABLE, state("PROCESSING_FAILED"));
    expect((await postImages()).error).toContain("file 1, so nothing was posted");
    expect(vendor.requests.at(-1).path).toBe("/v2/images/urn%3Ali%3Aimage%3A1");
  });

  test("posts nothing if the video fails", async () => {
    const failed = { status: "PROCESSING_FAILED", processingFailureReason: "CORRUPTED_ENTITY" };
    vendor.answer(...VIDEO_UPLOAD, { json: failed });
    expect((await postVideo()).error).toMatch(/nothing was posted.*CORRUPTED_ENTITY/);
    expect(vendor.requests.at(-1).method).toBe("GET");
  });

  test.each([
    [["a.png", "b.mp4"], {}, "the only file"],
    [["a.png"], { title: "Demo" }, "only for a video"],
    [["a.mp4"], { altTexts: ["A demo"] }, "more items"],
  ])("refuses %j with %j", async (names, more, cause) => {
    const files = await Promise.all(names.map((name) => addFile(name, bytes)));
    expect((await call("linkedin_publish_media_post", { files, ...more })).error).toContain(cause);
  });
});
