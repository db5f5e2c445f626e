import { expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startProvider } from "@/testing/provider";

const API = "https://api.replicate.com";
const CDN = "https://replicate.delivery";
const apiKey = "r8_planted-secret-0123456789";
const { call, testCredential, vendor, addFile, readFile } = await startProvider("replicate", {
  origins: [API, CDN],
  credential: { apiKey },
  env: { PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1" },
});

const VERSION = "5c".repeat(32);
const NOW = "2026-12-01T10:00:00Z";
const FILE = { type: "string", format: "uri" };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const Input = {
  type: "object",
  required: ["prompt"],
  properties: {
    steps: { type: "integer", default: 4, minimum: 1, maximum: 8, "x-order": 4 },
    prompt: { type: "string", description: "What to draw.", "x-order": 0 },
    mask: { anyOf: [FILE, { type: "null" }], default: null, "x-order": 1 },
    images: { type: "array", items: FILE, "x-order": 2 },
    shape: { allOf: [ref("shape")], description: "Its shape.", default: "1:1", "x-order": 3 },
  },
};
const shape = { type: "string", enum: ["1:1", "16:9"], description: "An enumeration." };
const version = (schemas, id = VERSION) => ({
  id,
  openapi_schema: { components: { schemas: { Input, shape, ...schemas } } },
});
const model = (schemas = {}, fields = {}) => ({
  json: {
    owner: "acme",
    name: "painter",
    description: null,
    run_count: 7,
    latest_version: version(schemas),
    ...fields,
  },
});
const prediction = (status, fields = {}) => ({
  json: {
    id: "p1",
    model: "acme/painter",
    version: VERSION,
    input: {},
    output: null,
    error: null,
    data_removed: false,
    status,
    created_at: NOW,
    urls: { web: `${API}/p1`, get: `${API}/p1`, cancel: `${API}/p1` },
    ...fields,
  },
});
const STARTED = { ...prediction("starting"), status: 201 };
const UPLOADED = {
  status: 201,
  json: {
    id: "f1",
    urls: { get: `${API}/v1/files/f1` },
    content_type: "image/png",
    size: 3,
    checksums: {},
    metadata: {},
    created_at: NOW,
    expires_at: NOW,
  },
};
const echoPath = ({ path }) => ({ body: path });
const run = (args = {}) =>
  call("replicate_run_model", { model: "acme/painter", inputs: { prompt: "A fox" }, ...args });

async function resultOf(output, schemas = {}) {
  vendor.answer(model(schemas), STARTED, prediction("succeeded", { output }), echoPath);
  return (await run()).items[0];
}

test("a model is found, its inputs are learnt, and it is run on a stored file", async () => {
  const painter = model({ Output: { type: "array", items: FILE } });
  const models = [{ model: painter.json, metadata: {} }];
  vendor.answer({ json: { query: "paint", models, collections: [], pages: [] } });
  const found = await call("replicate_search_models", { query: "paint" });
  expect(found.items).toEqual([{ model: "acme/painter", official: false, runs: 7 }]);
  expect(vendor.requests[0].query).toEqual({ query: "paint", limit: "50" });

  vendor.answer(painter);
  const [learnt] = (await call("replicate_get_model", { model: found.items[0].model })).items;
  expect(learnt.returns).toBe("list of file");
  expect(learnt.inputs).toEqual([
    { name: "prompt", type: "string", required: true, description: "What to draw." },
    { name: "mask", type: "file", required: false },
    { name: "images", type: "list of file", required: false },
    {
      name: "shape",
      type: "string",
      required: false,
      description: "Its shape.",
      default: '"1:1"',
      choices: ["1:1", "16:9"],
    },
    { name: "steps", type: "integer", required: false, default: "4", minimum: 1, maximum: 8 },
  ]);

  const done = prediction("succeeded", { output: [`${CDN}/a/0.png`, `${CDN}/a/1.png`] });
  vendor.answer(painter, UPLOADED, STARTED, prediction("processing"), done, echoPath);
  const images = await addFile("renée.png", "PNG");
  const { items } = await run({
    model: learnt.model,
    inputs: { prompt: "file: a fox", images, mask: null, steps: 2 },
  });

  const [, upload, start] = vendor.requests;
  expect(upload.parts).toMatchObject([{ name: "content", filename: "renée.png", text: "PNG" }]);
  expect(start.headers).toMatchObject({ authorization: `Bearer ${apiKey}`, "cancel-after": "1h" });
  expect(start.json).toEqual({
    version: `acme/painter:${VERSION}`,
    input: { prompt: "file: a fox", images: [`${API}/v1/files/f1`], steps: 2 },
  });
  expect(Object.keys(items[0])).toEqual(["files"]);
  expect(items[0].files).toMatchObject([{ name: "0.png" }, { name: "1.png" }]);
  expect(String(await readFile(items[0].files[1].file))).toBe("/a/1.png");
  expect(vendor.requests.at(-1).headers).not.toHaveProperty("authorization");
});

test("a file given by its URL is uploaded too", async () => {
  const site = await startFakeVendor();
  site.answer({ body: "MASK" });
  vendor.answer(model(), UPLOADED, STARTED, prediction("succeeded"));
  await run({ inputs: { prompt: "A fox", mask: `${site.url}/mask.png` } });
  expect(vendor.requests[1].parts).toMatchObject([{ filename: "mask.png", text: "MASK" }]);
});

test("a link in any other input is passed on, under the rules for a file's URL", async () => {
  vendor.answer(model(), STARTED, prediction("succeeded"));
  await run({ inputs: { prompt: "https://example.com/a" } });
  expect(vendor.requests[1].json.input).toEqual({ prompt: "https://example.com/a" });

  vendor.answer(model());
  const { error } = await run({ inputs: { prompt: "https://user:password@example.com/a" } });
  expect(error).toMatch(/^invalid_arguments.*no password/);
});

test("an official model runs by its name, even if it publishes no schema", async () => {
  const official = model({}, { is_official: true, latest_version: null });
  vendor.answer(official, UPLOADED, STARTED, prediction("succeeded"));
  await run({ inputs: { photo: await addFile("a.png", "PNG") } });
  expect(vendor.requests[2].json).toEqual({
    version: "acme/painter",
    input: { photo: `${API}/v1/files/f1` },
  });
});

test("a pinned version runs with its own inputs", async () => {
  const old = "ab".repeat(32);
  const pinned = version({ Input: { properties: { text: { type: "string" } } } }, old);
  vendor.answer(model(), { json: pinned }, STARTED, prediction("succeeded"));
  await run({
    model: `https://replicate.com/acme/painter/versions/${old}/api`,
    inputs: { text: "Hi" },
  });
  expect(vendor.requests[1].path).toBe(`/v1/models/acme/painter/versions/${old}`);
  expect(vendor.requests[2].json).toEqual({
    version: `acme/painter:${old}`,
    input: { text: "Hi" },
  });
});

test.each([
  " Acme/Painter ",
  "replicate.com/acme/painter/",
  "https://replicate.com/acme/painter/api/schema?tab=node#top",
  "https://replicate.com/acme/painter/versions",
])("%j names the model", async (typed) => {
  vendor.answer(model());
  await call("replicate_get_model", { model: typed });
  expect(vendor.requests).toMatchObject([{ path: "/v1/models/acme/painter" }]);
});

test.each(["painter", "../account", "acme/painter?x", "acme/painter/readme", "acme/painter:5c"])(
  "%j is refused before anything is sent",
  async (typed) => {
    vendor.answer(model());
    expect((await run({ model: typed })).error).toMatch(/^invalid_arguments/);
    expect(vendor.requests).toEqual([]);
  },
);

test.each([
  [model(), /no input "promt".*needs the input "prompt".*images \(list of file\)/],
  [model({}, { latest_version: null }), /no version to run/],
])("a run that cannot work is not paid for: %#", async (reply, problem) => {
  vendor.answer(reply);
  expect((await run({ inputs: { promt: "A fox" } })).error).toMatch(problem);
  expect(vendor.requests).toHaveLength(1);
});

const TEXTS = { type: "array", items: { type: "string" } };

test.each([
  ["text", "A fox.", {}, { text: "A fox." }],
  ["tokens", ["A", " fox"], { ...TEXTS, "x-cog-array-display": "concatenate" }, { text: "A fox" }],
  ["labels", ["fox", "dog"], TEXTS, { data: { output: ["fox", "dog"] } }],
  ["an empty list", [], TEXTS, { data: { output: [] } }],
  ["zero", 0, {}, { data: { output: 0 } }],
  ["a link in text", "https://example.com/a", {}, { text: "https://example.com/a" }],
  ["an endpoint of the API", `${API}/v1/account`, FILE, { text: `${API}/v1/account` }],
])("an output of %s is returned with nothing fetched", async (_kind, output, Output, expected) => {
  expect(await resultOf(output, { Output })).toEqual({ files: [], ...expected });
  expect(vendor.requests).toHaveLength(3);
});

test("nested files are stored once each, and their references take their places", async () => {
  const bucket = await startFakeVendor();
  bucket.answer({ body: "MESH" });
  const Part = { properties: { mesh: FILE, parts: { type: "array", items: ref("Part") } } };
  const voice = `${CDN}/a/voice.wav`;
  const { files, data } = await resultOf(
    {
      parts: [{ mesh: `${bucket.url}/a.glb`, score: null }],
      stems: [voice, voice],
      preview: "data:image/png;base64,UE5H",
    },
    { Output: ref("Part"), Part },
  );

  expect(files.map(({ name }) => name)).toEqual(["a.glb", "voice.wav", "output.png"]);
  const [mesh, stem, preview] = files.map(({ file }) => file);
  expect(data).toEqual({ parts: [{ mesh, score: null }], stems: [stem, stem], preview });
  expect(String(await readFile(preview))).toBe("PNG");
});

test("a long output is kept whole in a file", async () => {
  const output = { segments: Array(5000).fill("some words") };
  const { files, text, cut } = await resultOf(output);
  expect(text).toHaveLength(30_000);
  expect(cut).toContain(files[0].file);
  expect(JSON.parse(await readFile(files[0].file))).toEqual(output);
});

test.each([
  ["failed", { error: "NSFW content detected." }, "failed. NSFW content detected."],
  ["failed", { error: "x".repeat(2001) }, "x… (cut)"],
  ["canceled", {}, "ended as canceled"],
  ["aborted", {}, "ended as aborted"],
  ["succeeded", { data_removed: true, output: {} }, "deleted its output"],
  ["succeeded", { output: null }, "has no output"],
])("a run that is %s fails and says why: %#", async (status, fields, words) => {
  vendor.answer(model(), STARTED, prediction(status, fields));
  const { error } = await run();
  expect(error).toMatch(/^upstream_error/);
  expect(error).toContain(words);
});

test.each([
  [401, "You did not pass a valid authentication token", /^credential_invalid/],
  [402, "You have insufficient credit.", /^upstream_error.*add credit/],
  [422, "- input.steps: Must be at most 8", /^invalid_arguments.*replicate_get_model.*input.steps/],
])("status %i says what to do", async (status, detail, expected) => {
  vendor.answer(model(), { status, json: { detail, status } });
  expect((await run()).error).toMatch(expected);
});

test("the credential's test names the account", async () => {
  vendor.answer({ json: { type: "organization", username: "acme" } });
  expect(await testCredential()).toMatchObject({ account: "acme" });
});
