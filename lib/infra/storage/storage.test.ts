import { randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { isOutage } from "@/lib/infra/errors";
import { MIB } from "@/lib/infra/sizes";
import { listS3, S3_URL, scratchS3 } from "@/testing/bucket";
import { startFakeVendor } from "@/testing/fake-vendor";
import { serveOnLoopback } from "@/testing/loopback";
import { scratchFolder } from "@/testing/storage";
import { parseS3Url } from "./s3-url";
import { createFolderStorage } from "./storage";

const openS3 = async (url) =>
  (await import("./s3-storage")).openS3Storage(parseS3Url(url), 1024 * MIB);

const sides = {
  async folder() {
    const folder = await scratchFolder();
    return { storage: createFolderStorage(folder), list: () => readdir(folder) };
  },
  async S3() {
    const url = await scratchS3();
    return { storage: await openS3(url), list: () => listS3(parseS3Url(url)) };
  },
};

/** More than two of S3's parts. */
const large = randomBytes(11 * MIB);
const chunks = (...parts) => Readable.from(parts.map((part) => Buffer.from(part)));

describe.each(S3_URL ? ["folder", "S3"] : ["folder"])("%s", (side) => {
  test("what is kept can be read whole or in part, and deleted twice", async () => {
    const { storage, list } = await sides[side]();
    const draft = await storage.write("a", chunks(large.subarray(0, 7), large.subarray(7)));
    await draft.keep();
    await draft.drop();
    await (await storage.write("empty", chunks())).keep();

    for (const [start, end] of [
      [0, large.length],
      [5 * MIB - 1, 5 * MIB + 1],
    ]) {
      const bytes = await buffer(storage.read("a", { start, end }));
      expect(bytes.equals(large.subarray(start, end))).toBe(true);
    }
    await storage.delete("a");
    await storage.delete("a");
    expect(await list()).toEqual(["empty"]);
    await expect(text(storage.read("a", { start: 0, end: 1 }))).rejects.toThrow(/ENOENT|NoSuchKey/);
  });

  test("a draft does not touch what its key holds", async () => {
    const { storage, list } = await sides[side]();
    const [first, second] = [
      await storage.write("a", chunks("first")),
      await storage.write("a", chunks(large)),
    ];
    expect(await list()).not.toContain("a");
    await first.keep();
    await second.drop();
    expect(await text(storage.read("a", { start: 0, end: 5 }))).toBe("first");
    expect(await list()).toEqual(["a"]);
  });

  test.each([1, large.length])("content that fails after %i bytes leaves nothing", async (size) => {
    const { storage, list } = await sides[side]();
    const failure = new Error("The sender left");
    async function* content() {
      yield large.subarray(0, size);
      throw failure;
    }
    await expect(storage.write("a", content())).rejects.toBe(failure);
    expect(await list()).toEqual([]);
  });

  test("an abandoned draft is dropped once it is old", async () => {
    const { storage, list } = await sides[side]();
    await (await storage.write("kept", chunks("a"))).keep();
    await storage.write("abandoned", chunks(large));
    await expect.poll(list, { timeout: 10_000 }).toHaveLength(2);
    await storage.dropDrafts(new Date(Date.now() - 60_000));
    expect(await list()).toHaveLength(2);
    const afterDropping = () => storage.dropDrafts(new Date(Date.now() + 60_000)).then(list);
    await expect.poll(afterDropping, { timeout: 10_000 }).toEqual(["kept"]);
  });
});

test("a bucket that refuses stops the start, with the reason and without the keys", async () => {
  const { url } = await serveOnLoopback((request, response) => {
    const echo = `<CanonicalRequest>${request.headers.authorization}</CanonicalRequest>`;
    response
      .writeHead(403)
      .end(`<Error><Code>AccessDenied</Code><Message>No entry</Message>${echo}</Error>`);
  });
  const error = await openS3(`${url.replace("//", "//keyid:hunter2@")}/files`).catch((e) => e);
  expect(error.message).toMatch(/PATCHBAY_S3_URL.*"files".*AccessDenied: No entry/);
  expect(inspect(error)).not.toMatch(/keyid|hunter2/);
});

test("a server that fails, throttles or hangs up is an outage, and one that refuses is not", async () => {
  const server = await startFakeVendor();
  server.answer({ body: "" });
  const storage = await openS3(`${server.url.replace("//", "//id:secret@")}/files`);
  const outages = [];
  for (const reply of [{ status: 503 }, { status: 429 }, "reset", { status: 403 }]) {
    server.answer(reply);
    outages.push(await storage.delete("a").catch(isOutage));
  }
  expect(outages).toEqual([true, true, true, false]);
});
