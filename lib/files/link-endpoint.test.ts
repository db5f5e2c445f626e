import { randomBytes } from "node:crypto";
import { parse } from "content-disposition";
import { afterEach, expect, test, vi } from "vitest";
import { MIB } from "@/lib/infra/sizes";
import { Agent } from "@/testing/agent";
import { beginUpload } from "@/testing/file-transfer";
import { OAuthApp } from "@/testing/oauth-app";
import { startPatchbay } from "@/testing/patchbay";
import { isClustered, storedFiles } from "@/testing/storage";

const { url, services, logs, createTeam } = await startPatchbay({
  env: { PATCHBAY_MAX_FILE_MIB: "1" },
});
const { admin } = await createTeam();
const BYTES = randomBytes(600_000);

const here = (link) => link.replace(services.config.url, url);
const put = (link, body) => fetch(link, { method: "PUT", body });
const bytesAt = async (link) => Buffer.from(await (await fetch(here(link))).arrayBuffer());
const onDisk = () => storedFiles(services.config);
const drafts = async () => (await onDisk()).filter((name) => name.endsWith(".draft"));
/** S3 hears of a small file only once it is kept. */
const untilArriving = (count) => expect.poll(drafts).toHaveLength(isClustered ? 0 : count);

async function newLink(name = "clip.mp4") {
  const { body } = await admin.rest("POST", "/files", { name });
  return { link: here(body.uploadUrl), id: body.file.slice("file:".length) };
}

async function upload(name, content) {
  const file = await (await put((await newLink(name)).link, content)).json();
  return { ...file, url: here(file.url) };
}

afterEach(() => vi.useRealTimers());

test.each([BYTES, Buffer.alloc(0)])("an upload comes back byte for byte (%#)", async (bytes) => {
  const file = await upload("clip.mp4", bytes);
  expect(file).toMatchObject({ name: "clip.mp4", mediaType: "video/mp4", size: bytes.length });
  expect((await bytesAt(file.url)).equals(bytes)).toBe(true);
  for (const method of ["GET", "HEAD"]) {
    const { headers } = await fetch(file.url, { method });
    expect(headers.get("content-length")).toBe(String(bytes.length));
  }
});

test.each([
  ["bytes=2-4", 206, "bytes 2-4/10", "234"],
  ["bytes=7-", 206, "bytes 7-9/10", "789"],
  ["bytes=-2", 206, "bytes 8-9/10", "89"],
  ["bytes=-99", 206, "bytes 0-9/10", "0123456789"],
  ["bytes=9-99999999999999999999", 206, "bytes 9-9/10", "9"],
  ["bytes=10-", 416, "bytes */10", ""],
  ["bytes=-0", 416, "bytes */10", ""],
  ["bytes=4-2", 200, null, "0123456789"],
  ["bytes=0-1,4-5", 200, null, "0123456789"],
])("Range: %s gives %i", async (range, ...expected) => {
  const response = await fetch((await upload("a.txt", "0123456789")).url, { headers: { range } });
  const { status, headers } = response;
  expect([status, headers.get("content-range"), await response.text()]).toEqual(expected);
});

test.each(["page.html", "logo.svg", "Größe (1).txt", '報告 "50%25" it\'s 😀.pdf'])(
  "%s is an attachment that runs nothing, under its own name",
  async (name) => {
    const { headers } = await fetch((await upload(name, "<script>alert(1)</script>")).url);
    const disposition = headers.get("content-disposition");
    expect(disposition).toMatch(/^[ -~]+$/);
    expect(parse(disposition)).toMatchObject({
      type: "attachment",
      parameters: { filename: name },
    });
    expect(headers.get("content-security-policy")).toMatch(/^sandbox; default-src 'none'/);
    expect(headers.get("x-content-type-options")).toBe("nosniff");
  },
);

test("a link does one thing, for a day, while its file exists", async () => {
  const { link, id } = await newLink();
  expect((await fetch(link)).status).toBe(405);
  const file = await (await put(link, "first")).json();
  const again = await put(link, "second");
  expect([again.status, await again.text()]).toEqual([403, expect.stringContaining("works once")]);
  expect((await fetch(link.replace("/uploads/", "/downloads/"))).status).toBe(403);
  expect((await fetch(here(file.url).replace(/\?.*/, ""))).status).toBe(403);
  expect(`${await bytesAt(file.url)}`).toBe("first");

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 24 * 3_600_000 + 1 });
  expect((await fetch(here(file.url))).status).toBe(403);
  vi.useRealTimers();

  await admin.rest("DELETE", `/files/${id}`);
  expect((await fetch(here(file.url))).status).toBe(404);
  expect(await onDisk()).not.toContain(id);
});

test("rotating a key ends the links that it has, and not those that it gets", async () => {
  const { owner, admin } = await createTeam();
  const [file] = (await admin.call("files_create_text_file", { name: "a.txt", text: "A" })).items;

  const { key } = (await owner.rest("POST", `/api-keys/${admin.keyId}/rotate`)).body;

  expect((await fetch(here(file.url))).status).toBe(403);
  const [listed] = (await new Agent(url, key, admin.keyId).call("files_list_files")).items;
  expect(`${await bytesAt(listed.url)}`).toBe("A");
});

const byKey = async (editor) => {
  const agent = await editor.createAgent();
  return { call: agent.call.bind(agent), path: `/api-keys/${agent.keyId}` };
};
const byApp = async (editor) => {
  const app = await OAuthApp.register({ url, services }, "files");
  const { agent, grantId } = await app.connect(editor.caller);
  return { call: agent.call.bind(agent), path: `/grants/${grantId}` };
};
const byPerson = async (editor) => ({
  call: async (tool, args) => (await editor.rest("POST", `/tools/${tool}`, args)).body,
  path: `/members/${editor.caller.id}`,
});

test.each([
  ["its key is revoked", byKey, "DELETE"],
  ["its app is revoked", byApp, "DELETE"],
  ["its person is removed", byPerson, "DELETE"],
  ["its person becomes a viewer", byPerson, "PATCH", { role: "viewer" }],
])("a link ends when %s, and others' links do not", async (_when, holderIn, method, body) => {
  const team = await createTeam();
  const { call, path } = await holderIn(await team.addMember("editor"));
  const [file] = (await call("files_create_text_file", { name: "a.txt", text: "A" })).items;
  const [{ uploadUrl }] = (await call("files_create_upload_link", { name: "b.txt" })).items;
  const [listed] = (await team.owner.rest("GET", "/files")).body.items;
  expect(`${await bytesAt(file.url)}`).toBe("A");

  await team.owner.rest(method, path, body);

  expect((await fetch(here(file.url))).status).toBe(403);
  expect((await put(here(uploadUrl), "B")).status).toBe(403);
  const read = await team.admin.call("files_read_text", { file: file.url });
  expect(read.error).toMatch(/no such file/);
  expect(`${await bytesAt(listed.url)}`).toBe("A");
});

test("an upload that breaks off leaves nothing, and can be tried again", async () => {
  const { link, id } = await newLink();
  const { request } = beginUpload(link, BYTES.length);
  request.write(BYTES.subarray(0, 1000));
  await untilArriving(1);
  request.destroy();
  await expect.poll(drafts).toEqual([]);
  expect((await admin.rest("GET", `/files/${id}`)).body.detail).toMatch(/not been uploaded yet/);

  const file = await (await put(link, BYTES)).json();
  expect((await bytesAt(file.url)).equals(BYTES)).toBe(true);
  expect(logs.join()).not.toMatch(/"level":(50|"error")/);
});

test("of two uploads at once, one is kept whole and the other is refused", async () => {
  const { link } = await newLink();
  const both = ["a", "b"].map((letter) => ({ letter, ...beginUpload(link) }));
  for (const { request, letter } of both) request.write(letter.repeat(1000));
  await untilArriving(2);
  for (const { request, letter } of both) request.end(letter.repeat(1000));

  const answers = await Promise.all(both.map(({ answer }) => answer));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 403]);
  const kept = answers.findIndex(({ status }) => status === 201);
  const { url } = JSON.parse(answers[kept].text);
  expect(`${await bytesAt(url)}`).toBe(both[kept].letter.repeat(2000));
  expect(await drafts()).toEqual([]);
});

test("a file that is deleted while it arrives is not kept", async () => {
  const before = await onDisk();
  const { link, id } = await newLink();
  const { request, answer } = beginUpload(link);
  request.write("start");
  await untilArriving(1);
  await admin.rest("DELETE", `/files/${id}`);
  request.end("end");
  expect((await answer).status).toBe(404);
  expect(await onDisk()).toEqual(before);
});

test.each([
  ["says so, before its first byte", 2 * MIB, 0],
  ["does not say so, before its end", undefined, MIB + 1],
])("an oversized upload is refused if it %s", async (_when, announced, sent) => {
  const { link } = await newLink();
  const { request, answer } = beginUpload(link, announced);
  request.write(Buffer.alloc(sent));
  expect(await answer).toEqual({ status: 413, text: expect.stringContaining("than 1 MiB") });
  request.destroy();
  expect(await drafts()).toEqual([]);
  expect((await put(link, "small")).status).toBe(201);
});
