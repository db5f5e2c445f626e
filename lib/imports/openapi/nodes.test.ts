import { describe, expect, test } from "vitest";
import { contentOf, describeApi } from "@/testing/api-description";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startPatchbay } from "@/testing/patchbay";
import { openApiNodes } from "./nodes";
import { readDocument } from "./read-document";

const SECRET = "planted/secret-0123456789";
const text = { type: "string" };
const binary = { type: "string", format: "binary" };
const texts = { type: "array", items: text };
const post = (operationId, requestBody) => ({ post: { operationId, requestBody } });

const pet = {
  properties: {
    pet_name: text,
    owner_id: { type: "integer", format: "int64" },
    size: { type: "integer", default: 1 },
  },
};
const photo = { properties: { photos: { type: "array", items: binary }, tags: texts, meta: pet } };
const cursor = { name: "cursor", in: "query", schema: { type: "integer", format: "int64" } };
const PATHS = {
  "/pets": {
    get: {
      operationId: "listPets",
      parameters: [
        { name: "kind", in: "query", schema: text },
        { name: "limit", in: "query", schema: text },
      ],
      responses: { 200: contentOf({ type: "array" }) },
    },
    ...post("addPet", {
      content: {
        ...contentOf(pet).content,
        ...contentOf({ properties: { photo: binary } }, "multipart/form-data").content,
      },
    }),
  },
  "/pets/{id}": {
    get: { operationId: "getPet" },
    patch: { operationId: "editPet", requestBody: contentOf(pet) },
  },
  "/toys": {
    get: {
      operationId: "listToys",
      parameters: [cursor],
      responses: { 200: contentOf({ type: "array" }) },
    },
  },
  "/search": { get: { operationId: "search", parameters: [{ ...cursor, schema: text }] } },
  "/feed": { get: { operationId: "feedPets" } },
  "/export": {
    get: {
      operationId: "export",
      servers: [{ url: "/v2" }],
      responses: { 200: contentOf(binary, "application/pdf") },
    },
  },
  "/form": post("form", {
    content: {
      "application/x-www-form-urlencoded": {
        schema: { properties: { tags: texts, meta: pet } },
        encoding: { meta: { style: "deepObject" } },
      },
    },
  }),
  "/photos": post("photos", contentOf(photo, "multipart/form-data")),
  "/raw": post("raw", contentOf(binary, "image/*")),
  "/xml": post("xml", contentOf(pet, "application/xml")),
  "/batch": post("batch", contentOf({ type: "array", items: pet })),
};
const SWAGGER_PATHS = {
  "/upload": {
    post: {
      operationId: "upload",
      parameters: [
        { name: "file", in: "formData", type: "file" },
        { name: "tags", in: "formData", ...texts },
      ],
    },
  },
};

const vendor = await startFakeVendor();
const elsewhere = await startFakeVendor("127.0.0.2");

async function nodesOf(id, paths, rest, baseUrl = `${vendor.url}/v1`) {
  const reading = await readDocument({
    id,
    text: describeApi(paths, rest),
    baseUrl,
    sourceUrl: vendor.url,
  });
  for (const tool of reading.tools) if (tool.key === "GET /feed") tool.hints = { readOnly: false };
  return openApiNodes(JSON.parse(JSON.stringify(reading)));
}

const secured = {
  security: [{ key: [] }],
  components: { securitySchemes: { key: { type: "apiKey", in: "query", name: "key" } } },
};
const nodes = [
  ...(await nodesOf("shop", PATHS, secured)),
  ...(await nodesOf("open", SWAGGER_PATHS, { swagger: "2.0" })),
  ...(await nodesOf("barred", PATHS, {}, elsewhere.url)),
];
const env = { PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1" };
const patchbay = await startPatchbay({ nodes, env });
const team = await patchbay.createTeam();
await team.admin.addCredential("shop_api", { apiKey: SECRET });
const { files } = patchbay.services;
const { file } = files.describe(
  await files.save(team.owner, { name: "a.png", content: "PNG" }),
  team.owner.caller,
);

async function exchange(tool, args, ...replies) {
  vendor.answer(...(replies.length > 0 ? replies : [{ status: 204 }]));
  const answer = await team.admin.call(tool, args);
  return { ...answer, request: vendor.requests.at(-1) };
}

describe("a request", () => {
  test("is signed, holds only what was given, and keeps a large id exact", async () => {
    const { request } = await exchange("shop_edit_pet", { id: " 7 ", ownerId: "9007199254740993" });
    expect(request).toMatchObject({
      method: "PATCH",
      path: "/v1/pets/7",
      query: { key: SECRET },
      text: '{"owner_id":9007199254740993}',
    });
  });

  test.each([
    ["shop_add_pet", {}, "application/json", "{}"],
    ["shop_batch", { body: [{ petName: "Rex" }] }, "application/json", '[{"pet_name":"Rex"}]'],
    [
      "shop_form",
      { tags: ["a b", "c"], meta: { petName: "&" } },
      "application/x-www-form-urlencoded",
      "tags=a%20b&tags=c&meta%5Bpet_name%5D=%26",
    ],
    ["shop_xml", { body: "<pet/>" }, "application/xml", "<pet/>"],
    ["shop_raw", { file }, "image/png", "PNG"],
  ])("%s sends its body", async (tool, args, type, body) => {
    expect((await exchange(tool, args)).request).toMatchObject({
      headers: { "content-type": type },
      text: body,
    });
  });

  const upload = { filename: "a.png", type: "image/png", text: "PNG" };

  test.each([
    [
      "shop_photos",
      { photos: [file, file], tags: ["a", "b"], meta: { size: 2 } },
      [
        upload,
        upload,
        { text: "a" },
        { text: "b" },
        { name: "meta", type: "application/json", text: '{"size":2}' },
      ],
    ],
    ["shop_add_pet", { petName: "Rex", photo: file }, [{ name: "pet_name", text: "Rex" }, upload]],
    ["open_upload", { file, tags: ["a", "b"] }, [upload, { name: "tags", text: "a,b" }]],
  ])("%s uploads a stored file", async (tool, args, parts) => {
    expect((await exchange(tool, args)).request.parts).toMatchObject(parts);
  });

  test("passes the address guard", async () => {
    expect((await exchange("barred_get_pet", { id: "1" })).error).toMatch(/^forbidden/);
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([
    ["shop_get_pet", { id: "1" }, ["GET", "GET"], undefined],
    ["shop_add_pet", {}, ["POST"], "outcome_unknown"],
    ["shop_feed_pets", {}, ["GET"], "outcome_unknown"],
  ])("%s is repeated after a breakdown only if it reads", async (tool, args, methods, code) => {
    const { error } = await exchange(tool, args, { status: 503 }, { json: {} });
    expect(error?.split(":")[0]).toBe(code);
    expect(vendor.requests.map(({ method }) => method)).toEqual(methods);
  });
});

describe("a reply", () => {
  const typed = (type, body) => ({ headers: { "content-type": type }, body });

  test.each([
    [{ json: { pet_name: `Rex ${SECRET}` } }, [{ pet_name: expect.not.stringContaining(SECRET) }]],
    [{ json: [{ id: 1 }, "two", [3]] }, [{ id: 1 }, { value: "two" }, { value: [3] }]],
    [{ json: null }, [{ value: null }]],
    [typed("text/plain", '{"id": 9007199254740993}'), [{ id: "9007199254740993" }]],
    [typed("text/plain", "1.10"), [{ text: "1.10" }]],
    [typed("text/csv; charset=iso-8859-1", Buffer.from("né", "latin1")), [{ text: "né" }]],
    [typed("text/plain", "x".repeat(40_000)), [{ textLength: 40_000, size: 40_000 }]],
    [typed("image/png", Buffer.from([0, 255])), [{ mediaType: "image/png", size: 2 }]],
    [{ status: 201, headers: { location: "/pets/1" } }, [{ status: 201, location: "/pets/1" }]],
    [{ status: 303, headers: { location: "/pets/1" } }, [{ status: 303, location: "/pets/1" }]],
  ])("becomes items (%#)", async (reply, items) => {
    expect(await exchange("shop_add_pet", {}, reply)).toMatchObject({ items });
  });

  test("that is described as a file is stored", async () => {
    const { items, request } = await exchange("shop_export", {}, typed("application/pdf", "%PDF"));
    expect(request.path).toBe("/v2/export");
    expect(items).toMatchObject([{ name: "export.pdf", size: 4 }]);
  });

  test.each([
    [
      "shop_get_pet",
      { status: 422, json: { message: "No such pet" } },
      /^upstream_error: .*422.*No such pet/,
    ],
    [
      "shop_get_pet",
      { status: 404, ...typed("text/html", "<title>Gone</title><p>") },
      /404: Gone\.$/,
    ],
    [
      "shop_get_pet",
      { status: 403, headers: { "x-ratelimit-remaining": "0", "retry-after": "900" } },
      /^rate_limited/,
    ],
    ["shop_edit_pet", { status: 301, headers: { location: "/new" } }, /redirect to \/new/],
    ["open_upload", { status: 401 }, /^credential_required/],
  ])("to %s of %j is an error", async (tool, reply, error) => {
    expect((await exchange(tool, tool === "open_upload" ? {} : { id: "1" }, reply)).error).toMatch(
      error,
    );
  });
});

describe("a list", () => {
  test("follows its Link header by a cursor, which can change nothing but the page", async () => {
    const link = `</v1/pets?page=1>; rel="prev", </v1/pets?kind=cat&page=2&key=${SECRET}>; rel="next"`;
    const first = await exchange(
      "shop_list_pets",
      { kind: "cat" },
      { json: [{ id: 1 }], headers: { link } },
    );
    expect(first).toMatchObject({ items: [{ id: 1 }], nextCursor: "link:page=2" });

    const second = await exchange(
      "shop_list_pets",
      { kind: "cat", limit: "5", cursor: first.nextCursor },
      { json: [] },
    );
    expect(second.request.query).toEqual({ kind: "cat", limit: "5", page: "2", key: SECRET });
    expect(second.nextCursor).toBeUndefined();
    for (const cursor of ["link:kind=dog", "abc"]) {
      expect((await exchange("shop_list_pets", { cursor })).error).toMatch(/^invalid_arguments/);
    }
  });

  test.each([
    ["shop_list_pets", { limit: 2 }, { limit: "2" }],
    ["shop_list_pets", { limit: 0 }, { limit: "0" }],
    ["shop_list_pets", {}, {}],
    ["shop_list_toys", { limit: 2, cursor: "page=2" }, { cursor: "page=2" }],
    ["shop_list_toys", { cursor: "link:cursor=7" }, { cursor: "7" }],
    ["shop_search", { cursor: "rest:1:0123abcd:5:" }, { cursor: "rest:1:0123abcd:5:" }],
  ])("%s sends %j under the API's own names", async (tool, args, query) => {
    const { request, items } = await exchange(tool, args, { json: [{ id: 1 }, { id: 2 }] });
    expect(request.query).toEqual({ ...query, key: SECRET });
    expect(items).toHaveLength(2);
  });

  test("that is longer than was asked for is continued by the same request", async () => {
    const json = [{ id: 1 }, { id: 2 }, { id: 3 }];
    const first = await exchange("shop_list_pets", { limit: 2 }, { json });
    const rest = await exchange("shop_list_pets", { cursor: first.nextCursor }, { json });
    expect([first.items, rest.items]).toEqual([json.slice(0, 2), json.slice(2)]);
    expect(rest.request.query.limit).toBe("2");
  });

  test("that the description did not announce still tells of its next page", async () => {
    const reply = { json: [{ id: 1 }, { id: 2 }], headers: { link: '<?page=2>; rel="next"' } };
    expect((await exchange("shop_get_pet", { id: "all" }, reply)).items).toEqual([
      { id: 1 },
      { id: 2, nextPage: `${vendor.url}/v1/pets/all?page=2` },
    ]);
  });

  test("that would flood a model comes in parts, and none is lost", async () => {
    const json = Array.from({ length: 5 }, (_, id) => ({ id, note: "x".repeat(10_000) }));
    const first = await exchange("shop_list_pets", {}, { json });
    const rest = await exchange("shop_list_pets", { cursor: first.nextCursor }, { json });
    expect([first.items.length, ...first.items, ...rest.items]).toEqual([3, ...json]);
  });
});
