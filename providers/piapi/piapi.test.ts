import { expect, test } from "vitest";
import { startProvider } from "@/testing/provider";

const UPLOADS = "https://upload.theapi.app";
const CDN = "https://img.theapi.app";
const apiKey = "planted-secret-0123456789";
const options = { origins: ["https://api.piapi.ai", UPLOADS, CDN], credential: { apiKey } };
const { call, testCredential, vendor, addFile, readFile } = await startProvider("piapi", options);

const ok = (data) => ({ json: { code: 200, message: "success", data } });
const task = (status, fields = {}) =>
  ok({ task_id: "t1", status, output: null, error: { code: 0, message: "" }, ...fields });
const STARTED = task("pending");
const UPLOADED = ok({ url: `${CDN}/in.png` });
const completed = (output) => task("completed", { output });
const echoPath = ({ path }) => ({ body: path });
const draw = (args = {}) => call("piapi_generate_image", { prompt: "A fox", ...args });

test("an image is made, and becomes the first frame of a video", async () => {
  const image = `${CDN}/fox.png`;
  vendor.answer(
    STARTED,
    task("Staged"),
    completed({ image_url: image, image_urls: [image] }),
    echoPath,
  );
  const drawn = await draw({ aspectRatio: "16:9", resolution: "2k" });
  expect(drawn.items).toMatchObject([{ name: "fox.png", mediaType: "image/png" }]);
  expect(vendor.requests[0].json).toEqual({
    model: "gemini",
    task_type: "nano-banana-2",
    input: { prompt: "A fox", aspect_ratio: "16:9", resolution: "2K" },
  });
  expect(vendor.requests.map(({ path, headers }) => [path, headers["x-api-key"]])).toEqual([
    ["/api/v1/task", apiKey],
    ["/api/v1/task/t1", apiKey],
    ["/api/v1/task/t1", apiKey],
    ["/fox.png", undefined],
  ]);

  vendor.answer(UPLOADED, STARTED, completed({ video: `${CDN}/fox.mp4` }), echoPath);
  const { items } = await call("piapi_generate_video", {
    prompt: "It runs",
    firstFrame: drawn.items[0].file,
    lastFrame: "https://example.com/end.png",
    durationSeconds: 5,
    options: { mode: "pro" },
  });
  expect(String(await readFile(items[0].file))).toBe("/fox.mp4");
  expect(vendor.requests[0]).toMatchObject({
    origin: UPLOADS,
    path: "/api/ephemeral_resource",
    headers: { "x-api-key": apiKey },
    json: { file_name: "input.png", file_data: btoa("/fox.png") },
  });
  expect(vendor.requests[1].json).toEqual({
    model: "kling",
    task_type: "video_generation",
    input: {
      version: "3.0",
      mode: "pro",
      prompt: "It runs",
      image_url: `${CDN}/in.png`,
      image_tail_url: "https://example.com/end.png",
      duration: 5,
    },
  });
});

test("a Patchbay with a public address gives its own link, and uploads nothing", async () => {
  const env = { PATCHBAY_URL: "https://example.com" };
  const open = await startProvider("piapi", { ...options, env });
  open.vendor.answer(STARTED, completed({ image_urls: [`${CDN}/a.png`] }), echoPath);
  const images = [await open.addFile("a.png", "PNG")];
  await open.call("piapi_generate_image", { prompt: "Make it blue", images });
  expect(open.vendor.requests[0].json.input.image_urls).toEqual([
    expect.stringMatching(/^https:\/\/example.com\/downloads\//),
  ]);
});

test("another model gets none of Kling's settings, and takes files among its options", async () => {
  vendor.answer(UPLOADED, STARTED, completed({ video_url: `${CDN}/a.mp4` }), echoPath);
  const { items } = await call("piapi_generate_video", {
    prompt: "Waves",
    model: "seedance",
    taskType: "seedance-2.5",
    options: { image_urls: [await addFile("a.png", "PNG")] },
  });
  expect(items).toMatchObject([{ name: "a.mp4" }]);
  expect(vendor.requests[1].json.input).toEqual({ prompt: "Waves", image_urls: [`${CDN}/in.png`] });
});

test("a result outside the usual fields is stored too", async () => {
  const works = [{ status: 99, video: { resource: `${CDN}/a.mp4`, duration: 5 }, cover: null }];
  vendor.answer(STARTED, completed({ type: "m2v_txt2video", works }), echoPath);
  const { items } = await call("piapi_generate_video", { prompt: "Waves" });
  expect(items).toMatchObject([{ name: "a.mp4" }]);
});

test.each([
  ["video", { model: "seedance", taskType: "seedance-2.5", firstFrame: `${CDN}/a.png` }],
  ["video", { taskType: "omni_video_generation", firstFrame: `${CDN}/a.png` }],
  ["image", { model: "Qubico/flux1-dev", taskType: "img2img", images: [`${CDN}/a.png`] }],
])("a %s model that would ignore the given image is not paid: %j", async (kind, args) => {
  vendor.answer(STARTED);
  const { error } = await call(`piapi_generate_${kind}`, { prompt: "Waves", ...args });
  expect(error).toMatch(/^invalid_arguments.*"options"/);
  expect(vendor.requests).toEqual([]);
});

test.each([
  [undefined, "[inst]"],
  ["[verse]\nLà-bas", "[verse]\nLà-bas"],
])("music with the lyrics %j is sent as %j", async (lyrics, sent) => {
  vendor.answer(STARTED, completed({ audio_url: `${CDN}/a.mp3` }), echoPath);
  const args = { style: "jazz", lyrics, durationSeconds: 30 };
  expect((await call("piapi_generate_audio", args)).items).toMatchObject([{ name: "a.mp3" }]);
  expect(vendor.requests[0].json).toEqual({
    model: "Qubico/ace-step",
    task_type: "txt2audio",
    input: { style_prompt: "jazz", lyrics: sent, duration: 30 },
  });
});

test.each([
  ["firstFrame", "notes.txt", "this tool takes image/png"],
  ["lastFrame", "end.png", 'needs a "firstFrame"'],
])("a %s of %s is refused before anything is sent", async (field, name, words) => {
  vendor.answer(STARTED);
  const args = { prompt: "Waves", [field]: await addFile(name, "bytes") };
  expect((await call("piapi_generate_video", args)).error).toContain(words);
  expect(vendor.requests).toEqual([]);
});

test.each([
  [
    "task failed: The prompt was flagged.",
    task("Failed", { error: { message: "task failed", raw_message: "The prompt was flagged." } }),
  ],
  ["ended as cancelled", task("cancelled")],
  ["completed task t1", completed({ image_url: "" })],
])("a task with no result fails and says why: %s", async (words, reply) => {
  vendor.answer(STARTED, reply);
  const { error } = await draw();
  expect(error).toMatch(/^upstream_error/);
  expect(error).toContain(words);
});

const refused = (message) => ({ status: "failed", error: { code: 10000, message } });

test.each([
  [401, { message: "Failed to verify api key" }, /^credential_invalid/],
  [500, { data: refused("insufficient credits") }, /^upstream_error.*add credit/],
  [500, { data: refused("invalid task type") }, /^upstream_error.*invalid task type/],
  [500, { message: "internal error" }, /^outcome_unknown/],
])("status %i with %j is explained, and not sent again", async (status, body, expected) => {
  vendor.answer({ status, json: { code: status, ...body } });
  expect((await draw()).error).toMatch(expected);
  expect(vendor.requests).toHaveLength(1);
});

test("a plan with no uploads is told what to give instead", async () => {
  vendor.answer({ status: 403, json: { code: 403, message: "your plan not allowed to upload" } });
  const { error } = await draw({ images: [await addFile("a.png", "PNG")] });
  expect(error).toMatch(/^upstream_error.*public HTTPS URL/);
});

test("the credential's test names the account", async () => {
  vendor.answer(ok({ id: 1, name: "team@example.com", plan: "creator" }));
  expect(await testCredential()).toMatchObject({ account: "team@example.com" });
  expect(vendor.requests).toMatchObject([{ method: "GET", path: "/account/info" }]);
});
