import { randomBytes } from "node:crypto";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "vitest";
import { scratchDatabase, scratchFolder } from "@/testing/storage";
import { loadMasterKey } from "./master-key";

async function installation() {
  const [database, dataDir] = [await scratchDatabase(), await scratchFolder()];
  const start = async (secretKey?: Buffer) =>
    (await loadMasterKey(database, { dataDir, secretKey })).derive("vault");
  return { start, dataDir, file: path.join(dataDir, "secret.key") };
}

test("a first start makes a private key file, which later starts use", async () => {
  const { start, file } = await installation();
  const key = await start();
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect(await start()).toEqual(key);
  expect(await start(Buffer.from(await readFile(file, "utf8"), "base64"))).toEqual(key);
});

test("first starts at once agree on one key", async () => {
  const { start, dataDir } = await installation();
  const keys = await Promise.all([start(), start(), start()]);
  expect(keys).toEqual(Array(3).fill(await start()));
  expect(await readdir(dataDir)).toEqual(["secret.key"]);
});

test("a missing key stops the start, and no new one is made", async () => {
  const { start, file, dataDir } = await installation();
  await start();
  await rm(file);
  await expect(start()).rejects.toThrow(/master key is missing/);
  expect(await readdir(dataDir)).toEqual([]);
});

test("a wrong key stops the start, and the right one still works", async () => {
  const { start, dataDir } = await installation();
  const right = randomBytes(32);
  const key = await start(right);
  await expect(start(randomBytes(32))).rejects.toThrow(/is wrong.*PATCHBAY_SECRET_KEY/);
  expect(await start(right)).toEqual(key);
  expect(await readdir(dataDir)).toEqual([]);
});

test.each([
  [randomBytes(32).toString("base64"), /is wrong.*secret\.key/],
  ["", /cannot be read: expected 32 bytes/],
])("a key file with other text stops the start and is kept (%#)", async (text, message) => {
  const { start, file } = await installation();
  await start();
  await writeFile(file, text);
  await expect(start()).rejects.toThrow(message);
  expect(await readFile(file, "utf8")).toBe(text);
});

test("a key file that an editor saved with a BOM and CRLF still works", async () => {
  const { start, file } = await installation();
  const key = await start();
  await writeFile(file, `\uFEFF${(await readFile(file, "utf8")).trim()} \r\n`);
  expect(await start()).toEqual(key);
});

test("each purpose gets a key of its own", async () => {
  const secretKey = randomBytes(32);
  const key = await loadMasterKey(await scratchDatabase(), { dataDir: "", secretKey });
  const keys = [secretKey, key.derive("vault"), key.derive("sessions"), key.derive("setup")];
  expect(new Set(keys.map((bytes) => bytes.toString("hex"))).size).toBe(4);
});
