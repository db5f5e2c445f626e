import { describe, expect, test } from "vitest";
import { startProvider } from "@/testing/provider";

const TOKEN = "EAAG-user-0123456789";
const options = {
  origins: ["https://graph.facebook.com", "https://rupload.facebook.com"],
  credential: { accessToken: TOKEN },
};
const { call, vendor, addFile, testCredential } = await startProvider("instagram", {
  ...options,
  env: { PATCHBAY_URL: "https://patchbay.example.com" },
});

const CAFE = { id: "171", username: "cafe.nord", name: "Café Nord" };
const SHOP = { id: "172", username: "shop" };
const linked = (...accounts) => ({
  json: {
    data: [
      { id: "1" },
      ...accounts.map((account) => ({ id: "2", instagram_business_account: account })),
    ],
  },
});
const created = (id) => ({ json: { id } });
const phase = (status_code, status?) => ({ json: { status_code, status } });
const refusal = (error, status = 400) => ({ status, json: { error } });
const LINK = "https://www.instagram.com/p/abc/";
const PUBLISHING = [phase("FINISHED"), created("90"), { json: { permalink: LINK } }];
const RESULT = [{ account: "cafe.nord", mediaId: "90", url: LINK }];
const SESSION = { json: { id: "50", uri: "https://rupload.facebook.com/ig-api-upload/v25.0/50" } };
const UPLOADED = { json: { success: true } };
const OWN_LINK = expect.stringMatching(/^https:\/\/patchbay\.example\.com\//);
const writes = () => vendor.requests.filter(({ method }) => method === "POST");
const publishes = () => writes().filter(({ path }) => path.endsWith("/media_publish"));

const image = await addFile("a.jpg", "image");
const video = await addFile("a.mp4", Buffer.from("video"));

test("the credential's test names the person, or says that the token is dead", async () => {
  vendor.answer({ json: { id: "1", name: "Editor" } }, refusal({ code: 190, message: "Expired" }));
  expect(await testCredential()).toEqual({ account: "Editor" });
  expect(JSON.stringify(await testCredential())).toContain("reconnect_required");
});

describe("publish_post", () => {
  test("waits until the image is ready, publishes it, and finds it in the list", async () => {
    vendor.answer(linked(SHOP, CAFE), created("50"), phase("IN_PROGRESS"), ...PUBLISHING);
    const input = { account: "cafe nord", files: [image], caption: "Süß #cake" };
    const { items } = await call("instagram_publish_post", input);
    expect(items).toEqual(RESULT);
    expect(writes()).toMatchObject([
      { path: "/v25.0/171/media", json: { image_url: OWN_LINK, caption: "Süß #cake" } },
      { path: "/v25.0/171/media_publish", json: { creation_id: "50" } },
    ]);

    const post = {
      id: "90",
      media_type: "IMAGE",
      timestamp: "2027-01-02T09:00:00+0000",
      like_count: 0,
    };
    vendor.answer(linked(SHOP, CAFE), { json: { data: [post] } });
    expect(await call("instagram_list_media", { account: items[0].account })).toEqual({
      items: [{ mediaId: "90", type: "image", publishedAt: "2027-01-02T09:00:00Z", likes: 0 }],
    });
  });

  test("several images become a carousel, in their order", async () => {
    const slide = ({ json }) => created(json.image_url.includes("patchbay") ? "51" : "52");
    vendor.answer(linked(CAFE), slide, slide, created("50"), ...PUBLISHING);
    const files = [image, "https://example.com/b.jpg"];
    expect((await call("instagram_publish_post", { files, caption: "Two" })).items).toEqual(RESULT);
    expect(writes()[0].json).toEqual({ image_url: expect.any(String), is_carousel_item: true });
    expect(writes()[2].json).toEqual({ media_type: "CAROUSEL", children: "51,52", caption: "Two" });
  });

  test("a carousel holds 20 images", async () => {
    vendor.answer(linked(CAFE), ...Array(21).fill(created("50")), ...PUBLISHING);
    const files = Array(20).fill("https://example.com/b.jpg");
    expect((await call("instagram_publish_post", { files })).items).toEqual(RESULT);
  });

  test("says why an image cannot be fetched, before anything is sent", async () => {
    vendor.answer(linked(CAFE));
    const png = await call("instagram_publish_post", { files: [await addFile("a.png", "image")] });
    expect(png.error).toContain("takes image/jpeg");

    const local = await startProvider("instagram", options);
    const files = [await local.addFile("a.jpg", "image")];
    expect((await local.call("instagram_publish_post", { files })).error).toContain("PATCHBAY_URL");
    expect([...vendor.requests, ...local.vendor.requests]).toEqual([]);
  });

  test.each([
    ["reset", /^outcome_unknown: /],
    [refusal({ code: 10, message: "No permission" }), /^upstream_error: .*ads_read/],
    [
      refusal({ code: 4, error_subcode: 2207051, message: "Limit reached" }, 403),
      /^outcome_unknown: .*instagram_list_media/,
    ],
    [
      refusal({ code: 9, error_subcode: 2207042, message: "Too many" }),
      /^upstream_error: .*24 hours/,
    ],
  ])("publishes at most once after %j", async (reply, explanation) => {
    vendor.answer(linked(CAFE), created("50"), phase("FINISHED"), reply);
    expect((await call("instagram_publish_post", { files: [image] })).error).toMatch(explanation);
    expect(publishes()).toHaveLength(1);
  });

  test("succeeds even if the link cannot be read", async () => {
    const gone = { ...refusal({ code: 100, message: "Unsupported get request" }), odd: true };
    vendor.answer(linked(CAFE), created("50"), phase("FINISHED"), created("90"), gone);
    const { items } = await call("instagram_publish_post", { files: [image] });
    expect(items).toEqual([{ account: "cafe.nord", mediaId: "90" }]);
  });
});

describe("publish_reel", () => {
  test("uploads the video's bytes", async () => {
    vendor.answer(linked(CAFE), SESSION, UPLOADED, ...PUBLISHING);
    const input = { file: video, cover: image, caption: "Clip" };
    expect((await call("instagram_publish_reel", input)).items).toEqual(RESULT);
    expect(writes()).toMatchObject([
      {
        json: {
          media_type: "REELS",
          upload_type: "resumable",
          cover_url: OWN_LINK,
          caption: "Clip",
        },
      },
      { text: "video", headers: { authorization: `OAuth ${TOKEN}`, offset: "0", file_size: "5" } },
      { json: { creation_id: "50" } },
    ]);
  });

  test.each([
    [
      [{ json: { debug_info: { type: "PartialRequestError", message: "Partial request" } } }],
      "Partial request",
    ],
    [[UPLOADED, phase("ERROR", "Error: Media upload has failed with error code 2207026")], "H.264"],
    [[UPLOADED, phase("EXPIRED")], "nothing was published"],
  ])("publishes nothing after %j", async (replies, problem) => {
    vendor.answer(linked(CAFE), SESSION, ...replies);
    const { error } = await call("instagram_publish_reel", { file: video });
    expect(error).toMatch(/^upstream_error: /);
    expect(error).toContain(problem);
    expect(publishes()).toEqual([]);
  });
});

test.each([
  ["an image", image, [created("50")], { image_url: OWN_LINK }],
  ["a video", video, [SESSION, UPLOADED], { upload_type: "resumable" }],
])("publish_story takes %s", async (_kind, file, replies, fields) => {
  vendor.answer(linked(CAFE), ...replies, ...PUBLISHING);
  expect((await call("instagram_publish_story", { file })).items).toEqual(RESULT);
  expect(writes()[0].json).toEqual({ media_type: "STORIES", ...fields });
});

describe("list_media", () => {
  test.each(["@Cafe.Nord", "https://www.instagram.com/cafe.nord/?hl=en", "171"])(
    "pages through %s",
    async (account) => {
      const paging = { cursors: { after: "three" }, next: "https://graph.facebook.com/next" };
      const data = [{ id: "9", media_type: "VIDEO", media_product_type: "REELS" }];
      vendor.answer(linked(SHOP, CAFE), { json: { data, paging } });
      expect(await call("instagram_list_media", { account, cursor: "two" })).toEqual({
        items: [{ mediaId: "9", type: "reel" }],
        nextCursor: "three",
      });
      expect(vendor.requests[1]).toMatchObject({
        path: "/v25.0/171/media",
        query: { after: "two" },
      });
    },
  );

  test.each([
    [[], "link one in the Page's settings"],
    [[CAFE, SHOP], 'Give one as "account": @cafe.nord, @shop'],
  ])("never guesses among %j", async (accounts, problem) => {
    vendor.answer(linked(...accounts));
    expect((await call("instagram_list_media")).error).toContain(problem);
  });
});
