import { expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startProvider } from "@/testing/provider";

const GOOGLE = "https://generativelanguage.googleapis.com";
const apiKey = "planted-secret-0123456789";
const { call, testCredential, vendor, addFile, readFile } = await startProvider("veo", {
  origins: [GOOGLE],
  credential: { apiKey },
  env: { PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1" },
});

const VIDEO = Buffer.from([0, 0, 0, 0x20, 0x66, 0x74, 0x79, 0x70, 0xff]);
const STARTED = { json: { id: "v1_abc", status: "in_progress" } };
const finished = (output) => ({
  json: {
    id: "v1_abc",
    status: "completed",
    steps: [{ type: "thought" }, { type: "model_output", content: [output] }],
  },
});
const LINKED = finished({ type: "video", uri: `${GOOGLE}/v1beta/files/f1:download?alt=media` });
const generate = (args = {}) => call("veo_generate_video", { prompt: "A fox", ...args });

test("a video is started once, polled, and stored from its base64", async () => {
  vendor.answer(
    STARTED,
    STARTED,
    finished({ type: "video", mime_type: "video/mp4", data: VIDEO.toString("base64") }),
  );
  const images = [await addFile("first.png", "PNG")];
  const { items } = await generate({
    images,
    aspectRatio: "9:16",
    resolution: "4K",
    durationSeconds: 5,
  });

  expect(items).toMatchObject([{ name: "video.mp4", mediaType: "video/mp4" }]);
  expect(await readFile(items[0].file)).toEqual(VIDEO);
  expect(vendor.requests.map(({ method, path }) => `${method} ${path}`)).toEqual([
    "POST /v1beta/interactions",
    "GET /v1beta/interactions/v1_abc",
    "GET /v1beta/interactions/v1_abc",
  ]);
  expect(vendor.requests[0].json).toEqual({
    model: "gemini-omni-1.2-flash",
    input: [
      { type: "image", mime_type: "image/png", data: "UE5H" },
      { type: "text", text: "A fox" },
    ],
    response_format: {
      type: "video",
      delivery: "uri",
      aspect_ratio: "9:16",
      resolution: "4k",
      duration: "5s",
    },
    background: true,
  });
});

test("a linked video is fetched with the key once it is ready, and a redirect does not get the key", async () => {
  const storage = await startFakeVendor();
  storage.answer({ body: VIDEO });
  const redirect = { status: 302, headers: { location: `${storage.url}/signed` } };
  vendor.answer(
    STARTED,
    LINKED,
    { json: { state: "PROCESSING" } },
    LINKED,
    { json: { state: "ACTIVE" } },
    redirect,
  );

  const { items } = await generate();
  expect(await readFile(items[0].file)).toEqual(VIDEO);
  expect(vendor.requests[0].json.response_format).toEqual({ type: "video", delivery: "uri" });
  expect(vendor.requests.at(-1)).toMatchObject({
    path: "/v1beta/files/f1:download",
    query: { alt: "media" },
    headers: { "x-goog-api-key": apiKey },
  });
  expect(storage.requests[0].headers).not.toHaveProperty("x-goog-api-key");
});

test.each([
  [
    "Input blocked.",
    [{ json: { id: "v1_abc", status: "failed", errors: [{ message: "Input blocked." }] } }],
  ],
  ["I cannot show that.", [finished({ type: "text", text: "I cannot show that." })]],
  ["content filter", [{ json: { id: "v1_abc", status: "completed" } }]],
  ["could not process", [LINKED, { json: { state: "FAILED" } }]],
])("a job with no video fails and says why: %s", async (words, replies) => {
  vendor.answer(STARTED, ...replies);
  const { error } = await generate();
  expect(error).toMatch(/^upstream_error/);
  expect(error).toContain(words);
});

test.each(["veo-3.1-generate-preview", "models/Veo-3.0-generate-001"])(
  "%s is refused with the name of its successor",
  async (model) => {
    vendor.answer(STARTED);
    expect((await generate({ model })).error).toMatch(/^invalid_arguments.*gemini-omni-1.2-flash/);
    expect(vendor.requests).toEqual([]);
  },
);

test("a project with no credit is told so, and not told to wait", async () => {
  vendor.answer({
    status: 429,
    json: { error: { message: "Your prepayment credits are depleted." } },
  });
  expect((await generate()).error).toMatch(/^upstream_error: .*add credit/);
  expect(vendor.requests).toHaveLength(1);
});

test("a bad key is recognized, though the Interactions API puts its error in a list", async () => {
  const error = { message: "API key not valid.", details: [{ reason: "API_KEY_INVALID" }] };
  vendor.answer({ status: 400, json: [{ error }] });
  expect((await generate()).error).toMatch(/^credential_invalid: .*400: API key not valid/);
});

test("the credential's test generates nothing", async () => {
  vendor.answer({ json: { models: [] } });
  expect(await testCredential()).toMatchObject({ account: "A key for the Gemini API" });
  expect(vendor.requests).toMatchObject([{ method: "GET", path: "/v1beta/models" }]);
});
