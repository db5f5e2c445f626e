import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readJson, writeJson } from "@/lib/infra/exact-json";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { readApi } from "@/testing/api-description";
import { writeHeaders, writeUrl } from "./write-request";

const BASE = "https://api.example.com/v1";
const text = { type: "string" };
const list = { type: "array", items: text };
const COLOURS = ["blue", "black"];
const RGB = { R: 100, G: 200 };

async function writer(path, parameters, rest?) {
  const [{ input, binding }] = (await readApi({ [path]: { get: { parameters } } }, rest)).tools;
  return (args) => {
    const parsed = parseArguments(input, args);
    const url = writeUrl(BASE, binding, parsed);
    return { url, target: url.href.slice(BASE.length), headers: writeHeaders(binding, parsed) };
  };
}

test.each([
  ["query", undefined, undefined, COLOURS, "/p?color=blue&color=black"],
  ["query", "form", false, COLOURS, "/p?color=blue,black"],
  ["query", "form", false, ["a,b", "c d"], "/p?color=a%2Cb,c%20d"],
  ["query", "form", true, RGB, "/p?R=100&G=200"],
  ["query", "form", false, RGB, "/p?color=R,100,G,200"],
  ["query", "spaceDelimited", undefined, COLOURS, "/p?color=blue%20black"],
  ["query", "pipeDelimited", false, COLOURS, "/p?color=blue%7Cblack"],
  ["query", "deepObject", true, RGB, "/p?color%5BR%5D=100&color%5BG%5D=200"],
  ["query", "deepObject", true, { a: [{ b: [1] }] }, "/p?color%5Ba%5D%5B0%5D%5Bb%5D%5B%5D=1"],
  ["path", undefined, undefined, COLOURS, "/p/blue,black"],
  ["path", "simple", true, RGB, "/p/R=100,G=200"],
  ["path", "label", false, COLOURS, "/p/.blue,black"],
  ["path", "label", true, RGB, "/p/.R=100.G=200"],
  ["path", "matrix", false, COLOURS, "/p/;color=blue,black"],
  ["path", "matrix", true, COLOURS, "/p/;color=blue;color=black"],
  ["path", "matrix", true, RGB, "/p/;R=100;G=200"],
])(
  "in the %s, %s with explode %s writes %j as %s",
  async (place, style, explode, color, target) => {
    const schema = Array.isArray(color) ? list : { type: "object" };
    const path = place === "path" ? "/p/{color}" : "/p";
    const write = await writer(path, [{ name: "color", in: place, style, explode, schema }]);
    expect(write({ color }).target).toBe(target);
  },
);

test.each([
  [undefined, "blue,black"],
  ["ssv", "blue%20black"],
  ["tsv", "blue%09black"],
  ["pipes", "blue%7Cblack"],
  ["multi", "blue&color=black"],
])("Swagger's collectionFormat %s writes %s", async (collectionFormat, value) => {
  const parameter = { name: "color", in: "query", ...list, collectionFormat };
  const write = await writer("/p", [parameter], { swagger: "2.0" });
  expect(write({ color: COLOURS }).target).toBe(`/p?color=${value}`);
});

test("content, reserved characters, a fixed query, headers and cookies are written as described", async () => {
  const write = await writer("/p?beta=true#again", [
    {
      name: "filter",
      in: "query",
      content: { "application/json": { schema: { type: "object" } } },
    },
    { name: "to", in: "query", allowReserved: true, schema: text },
    { name: "size", in: "query", schema: { type: "integer", default: 20 } },
    { name: "X-Tags", in: "header", schema: list },
    { name: "Api-Version", in: "header", schema: { ...text, default: "2026-01" } },
    { name: "theme", in: "cookie", schema: text },
  ]);
  expect(write({ filter: { a: 1 }, to: "/a:b&c", xTags: COLOURS, theme: "x; y=z" })).toMatchObject({
    target: "/p?beta=true&filter=%7B%22a%22%3A1%7D&to=/a:b%26c",
    headers: { "x-tags": "blue,black", "api-version": "2026-01", cookie: "theme=x%3B%20y%3Dz" },
  });
  expect(() => write({ xTags: ["a\r\nHost: b"] })).toThrow("one line");
});

test("an object's keys cannot set another parameter", async () => {
  const write = await writer("/p", [
    { name: "filter", in: "query", schema: { type: "object" } },
    { name: "owner_id", in: "query", schema: text },
  ]);
  expect(() => write({ filter: { owner_id: "2" } })).toThrow('cannot hold "owner_id"');
});

describe("a path value", async () => {
  const write = await writer("/files/{name}/meta", []);

  test.each(["", " ", ".", "..", "../admin", "a/../../b", "..\\b", "..;x"])(
    "%j is refused",
    (name) => {
      expect(() => write({ name })).toThrow('"name"');
    },
  );

  test("stays one segment of the same endpoint, whatever it holds", () => {
    const unit = fc.constantFrom(..."/\\?#%.;@:é a2e".split(""));
    fc.assert(
      fc.property(fc.string({ unit }), (middle) => {
        const name = `a${middle}z`;
        fc.pre(!/[/\\]\.{1,2}[/\\;]/.test(name));
        const { url } = write({ name });
        expect(url.pathname.split("/").map(decodeURIComponent)).toEqual([
          "",
          "v1",
          "files",
          name,
          "meta",
        ]);
        expect(url.search + url.hash).toBe("");
      }),
    );
  });
});

test("a server reads back any query value", async () => {
  const write = await writer("/p", [{ name: "q[]", in: "query", schema: list }]);
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "binary" })), (q) => {
      expect(write({ q }).url.searchParams.getAll("q[]")).toEqual(q);
    }),
  );
});

test("JSON keeps every digit of a whole number, and leaves text alone", () => {
  fc.assert(
    fc.property(fc.bigInt(), fc.string(), (id, note) => {
      const value = { note: `${note}, 12345678901234567890`, ids: [id, 0.1234567890123456] };
      const exact = Number.isSafeInteger(Number(id)) ? Number(id) : String(id);
      expect(readJson(writeJson(value))).toEqual({ ...value, ids: [exact, value.ids[1]] });
    }),
  );
});
