import { createHmac, hkdfSync, randomBytes } from "node:crypto";
import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { Header, list } from "tar";
import { describe, expect, test } from "vitest";
import { readConfig } from "@/lib/infra/config";
import migrations from "@/lib/infra/database/generated/migrations.json";
import { StartupError } from "@/lib/infra/errors";
import { openStorage } from "@/lib/infra/storage/open-storage";
import { withInstallation, withStore } from "@/lib/maintenance/store/open-store";
import {
  embeddedStorage,
  rowsAt,
  rowsOf,
  scratchFile,
  startFullInstallation,
} from "@/testing/full-installation";
import { startPatchbay } from "@/testing/patchbay";
import { isClustered, scratchStorage } from "@/testing/storage";
import { storedCall } from "@/testing/stored-calls";
import { backUp } from "./backup";
import { load } from "./load";
import { restore } from "./restore";
import { takeSnapshot } from "./snapshot";

const source = await startFullInstallation();
const { config, database, files } = source.services;
const withKey = (env) => ({ ...env, PATCHBAY_SECRET_KEY: source.key });

// Several batches, some of them cut short by their size.
const outputs = Array.from({ length: 1100 }, (_, n) => "x".repeat(n % 400 ? n : 700_000));
await database.execution.createMany({
  data: outputs.map((output) => storedCall(source.organizationId, { output })),
});
const rows = await rowsOf(database);
const file = await scratchFile();
const made = await backUp(config, file);
const archive = await readFile(file);

async function restoreBytes(bytes, env) {
  const copy = path.join(path.dirname(file), "copy.tar");
  await writeFile(copy, bytes);
  return restore(readConfig(env), copy);
}

test("the installation under test has rows in every table", () => {
  expect(Object.keys(rows).filter((table) => rows[table].length === 0)).toEqual([]);
});

test("a backup is a private tar file with every row and file, and without the key", async () => {
  const entries = [];
  await list({ file, strict: true, onReadEntry: (entry) => entries.push(entry.path) });

  expect(made).toMatchObject({ rows: Object.values(rows).flat().length, files: 2 });
  expect([entries[0], entries.at(-1)]).toEqual(["manifest.json", "signature"]);
  expect(entries).toContain(`files/${source.file.id}`);
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect(archive.includes(source.key)).toBe(false);
});

test.for([scratchStorage, ...(isClustered ? [embeddedStorage] : [])])(
  "a restore keeps every row, secret and file (%#)",
  async (storage) => {
    const env = withKey(await storage());
    await restore(readConfig(env), file);

    expect(await rowsAt(env)).toEqual(rows);
    await source.expectWorking(env);
    await expect(restore(readConfig(env), file)).rejects.toThrow(/server or command is using/);
  },
);

test("a restore fills a database that was only started on, and then refuses it", async () => {
  const env = withKey(await scratchStorage());
  await (await startPatchbay({ env })).services.close();

  await restore(readConfig(env), file);
  await expect(restore(readConfig(env), file)).rejects.toThrow(/already data in/);
  expect(await rowsAt(env)).toEqual(rows);
});

test("an existing file is replaced only on request", async () => {
  const taken = await scratchFile();
  await writeFile(taken, "earlier");
  await expect(backUp(config, taken)).rejects.toThrow(/already exists.*--overwrite/);
  expect(await readFile(taken, "utf8")).toBe("earlier");

  await backUp(config, taken, { overwrite: true });
  expect((await stat(taken)).size).toBeGreaterThan(600_000);
});

test("a snapshot is of one moment, less the files that are deleted while it is read", async () => {
  const doomed = await files.save(source.owner, { name: "doomed.txt", content: "soon gone" });
  const ids = await withInstallation(config, "read", async (installation) => {
    const { parts } = takeSnapshot(config, installation, { storage: await openStorage(config) });
    await files.discard(doomed);
    await database.organization.create({ data: { id: "later", name: "" } });
    const seen = [];
    for await (const part of parts) seen.push(...(part.rows?.map(({ id }) => id) ?? [part.file]));
    return seen;
  });
  await database.organization.delete({ where: { id: "later" } });

  expect(ids).toEqual(expect.arrayContaining([source.organizationId, source.file.id]));
  expect(ids.filter((id) => id === "later" || id === doomed.id)).toEqual([]);
});

test("a lost file fails the backup and leaves nothing, unless it may be skipped", async () => {
  const lost = await files.save(source.owner, { name: "lost.txt", content: "lost" });
  await (await openStorage(config)).delete(lost.id);
  const target = await scratchFile();

  await expect(backUp(config, target)).rejects.toThrow(`${lost.id} cannot be read`);
  expect(await readdir(path.dirname(target))).toEqual([]);

  const missing = [];
  const skipped = await backUp(config, target, { onMissing: (id) => missing.push(id) });
  await files.discard(lost);
  expect([missing, skipped.rows]).toEqual([[lost.id], made.rows]);
});

test("an older backup is restored at its own migration, and then migrated", async () => {
  const target = readConfig(withKey(await scratchStorage()));
  const later = {
    name: "9000_later",
    sql: `ALTER TABLE "User" RENAME COLUMN email TO address; UPDATE "User" SET address = upper(address)`,
  };
  const addresses = await withStore(target, "alone", async (store) => {
    store.migrations = [...store.migrations, later];
    const storage = await openStorage(target);
    await withInstallation(config, "read", (old) =>
      load(store, storage, takeSnapshot(config, old)),
    );
    return store.column('SELECT address FROM "User"');
  });
  expect(addresses).toEqual(["OWNER@EXAMPLE.COM"]);
});

test("both databases' migrations have the same names, by which a backup knows them", () => {
  const names = (dialect) => migrations[dialect].map(({ name }) => name);
  expect(names("postgres")).toEqual(names("sqlite"));
});

/** Format 1, built from its description alone. If this stops opening, so do people's backups. */
function formatOne(entries = {}, changes = {}, type = "File") {
  const entry = ([path, content], type = "File") => {
    const header = Buffer.alloc(512);
    new Header({ path, size: content.length, type }).encode(header);
    return [header, Buffer.from(content), Buffer.alloc(-content.length & 511)];
  };
  const manifest = JSON.stringify({
    patchbayBackup: 1,
    release: "7.0.0",
    migrations: ["0001_initial"],
    keys: made.keys,
    ...changes,
  });
  const signed = Buffer.concat([
    ...entry(["manifest.json", manifest]),
    ...Object.entries(entries).flatMap((each) => entry(each, type)),
  ]);
  const key = hkdfSync("sha256", Buffer.from(source.key, "base64"), "", "patchbay backups", 32);
  const signature = createHmac("sha256", Buffer.from(key)).update(signed).digest("hex");
  return Buffer.concat([signed, ...entry(["signature", signature]), Buffer.alloc(1024)]);
}

const table = (name, row) => ({
  [`tables/${name}/1.jsonl.gz`]: gzipSync(`${JSON.stringify(row)}\n`),
});

test("the first format opens, with every kind of value", async () => {
  const env = withKey(await scratchStorage());
  const texts = { name: "é", mediaType: "", callerKind: "", callerId: "", callerName: "" };
  const row = { ...texts, id: "f", userId: "", organizationId: null, privateToId: null };
  const key = { version: 1, fingerprint: "", keyVersion: 2 };
  const entries = {
    ...table("File", { ...row, size: "9007199254740991", expiresAt: 1_700_000_000_123 }),
    ...table("VaultKey", { ...key, sealed: "00ff", createdAt: 0 }),
  };
  await restoreBytes(formatOne(entries), env);

  expect(await rowsAt(env)).toMatchObject({
    File: [{ ...row, size: 9007199254740991n, expiresAt: new Date("2023-11-14T22:13:20.123Z") }],
    VaultKey: [{ ...key, sealed: Uint8Array.from([0, 255]) }],
  });
});

test.for([
  [table("Pause", { organizationId: "gone", by: "", reason: null, since: 0 }), /Pause/],
  [table("Installation", { id: 1, createdAt: 0, extra: 1 }), /columns of Installation/],
])("rows that do not fit are never served, and can be replaced (%#)", async ([entries, cause]) => {
  const env = withKey(await scratchStorage());
  await expect(restoreBytes(formatOne(entries), env)).rejects.toThrow(cause);
  await expect(rowsAt(env)).rejects.toThrow(/restore or a move .* did not finish/);

  await restoreBytes(formatOne(table("Installation", { id: 1, createdAt: 0 })), env);
  expect((await rowsAt(env)).Installation).toHaveLength(1);
});

describe("a restore writes nothing, and names the cause", async () => {
  const env = withKey(await embeddedStorage());
  const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
  const small = formatOne({ "files/a": "text" });

  test.for([
    ["another file", Buffer.from("SQLite format 3\0".repeat(100)), /not a Patchbay backup/],
    ["an empty file", Buffer.alloc(0), /not a Patchbay backup/],
    ["half a backup", archive.subarray(0, archive.length / 2), /truncated/],
    ["a backup without its last byte", archive.subarray(0, -1), /truncated/],
    ["a changed byte", flipped(archive, 300_000), /altered: its signature/],
    ["a newer format", formatOne({}, { patchbayBackup: 2 }), /newer Patchbay \(7.0.0\)/],
    ["a newer migration", formatOne({}, { migrations: ["9999_x"] }), /newer Patchbay \(7.0.0\)/],
    ["a path that climbs", formatOne({ "files/../secret.key": "x" }), /secret.key" is outside/],
    ["an absolute path", formatOne({ [`${env.PATCHBAY_DATA_DIR}/x`]: "x" }), /x" is outside/],
    ["a link", formatOne({ "files/a": "" }, {}, "SymbolicLink"), /not a plain file/],
  ])("for %s", async ([, bytes, cause]) => {
    await expect(restoreBytes(bytes, env)).rejects.toThrow(cause);
    expect(await readdir(env.PATCHBAY_DATA_DIR)).toEqual([]);
  });

  test.for([
    ["", /master key is missing.*\n.*fingerprint \w{8}\./],
    [randomBytes(32).toString("base64"), /master key is wrong.*this backup's secrets/],
  ])("for a key that is not the backup's (%#)", async ([key, cause]) => {
    const keyless = readConfig({ ...env, PATCHBAY_SECRET_KEY: key });
    await expect(restore(keyless, file)).rejects.toThrow(cause);
    expect(await readdir(env.PATCHBAY_DATA_DIR)).toEqual([]);
  });

  test("wherever a backup is changed or cut", async () => {
    const signedBytes = small.length - 2048;
    const damaged = fc.oneof(
      fc.nat(signedBytes - 1).map((at) => flipped(small, at)),
      fc.nat(small.length - 1).map((at) => small.subarray(0, at)),
    );
    await fc.assert(
      fc.asyncProperty(damaged, async (bytes) => {
        await expect(restoreBytes(bytes, env)).rejects.toThrow(StartupError);
      }),
      { numRuns: 50 },
    );
    expect(await readdir(env.PATCHBAY_DATA_DIR)).toEqual([]);
  });
});
