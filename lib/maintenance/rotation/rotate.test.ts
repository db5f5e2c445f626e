import { randomBytes } from "node:crypto";
import { readFile, stat, writeFile } from "node:fs/promises";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { MasterKey } from "@/lib/credentials/master-key";
import { Vault } from "@/lib/credentials/vault";
import { readConfig } from "@/lib/infra/config";
import { closeDatabase, openDatabase } from "@/lib/infra/database/database";
import { sqliteFile } from "@/lib/infra/database/sqlite-file";
import { createLog } from "@/lib/infra/log";
import { backUp } from "@/lib/maintenance/backup/backup";
import { restore } from "@/lib/maintenance/backup/restore";
import { withStore } from "@/lib/maintenance/store/open-store";
import { startAcme } from "@/testing/acme";
import {
  DONE,
  rowsAt,
  scratchFile,
  scratchKeyFile,
  startFullInstallation,
} from "@/testing/full-installation";
import { approvalPath } from "@/testing/person";
import { isClustered, queryPostgres, scratchStorage } from "@/testing/storage";
import { itemsOf } from "@/testing/workflows";
import { rotateMasterKey } from "./rotate";
import { openRows, sealedTables } from "./sealed-rows";

/** What looks like a digest, and does not depend on the master key. */
const UNKEYED = [
  "AccessToken.hash",
  "ApiKey.hash",
  "ConnectAttempt.id",
  "Invitation.hash",
  "OAuthArtifact.hash",
  "Run.uniqueKey",
  "VaultKey.fingerprint",
];
const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null };

const source = await startFullInstallation();
const { config } = source.services;
const backup = await scratchFile();
await backUp(config, backup);

/** Rotates as this run's storage needs it. Answers with the settings for afterwards. */
async function rotate(env, options = {}) {
  const newKeyFile = env.PATCHBAY_SECRET_KEY ? await scratchKeyFile() : undefined;
  const rotated = await rotateMasterKey(readConfig(env), { newKeyFile, ...options });
  const key = (await readFile(rotated.newKeyFile, "utf8")).trim();
  return { ...rotated, key, env: { ...env, PATCHBAY_SECRET_KEY: newKeyFile ? key : "" } };
}

/** A stopped copy that has its key in PATCHBAY_SECRET_KEY. */
async function copy() {
  const env = { ...(await scratchStorage()), PATCHBAY_SECRET_KEY: source.key };
  await restore(readConfig(env), backup);
  return env;
}

/** What each sealed row holds under this key, by table. */
function secretsAt(env, key) {
  const vault = new Vault(new MasterKey(0, Buffer.from(key, "base64")));
  return withStore(readConfig(env), "read", async (store) => {
    const secrets = {};
    for (const table of await sealedTables(store)) {
      secrets[table.name] = [];
      for await (const batch of openRows(store, table, vault)) {
        secrets[table.name].push(...batch.map(({ data }) => data));
      }
    }
    return secrets;
  });
}

test("it is refused while a server runs", async () => {
  await expect(rotate(source.env)).rejects.toThrow(/Stop every server/);
});

describe("after two rotations", () => {
  let before: Awaited<ReturnType<typeof rowsAt>>;
  let secrets: Awaited<ReturnType<typeof secretsAt>>;
  let first: Awaited<ReturnType<typeof rotate>>;
  let second: Awaited<ReturnType<typeof rotate>>;

  test("every row and secret is kept, and the old keys open nothing", async () => {
    await source.services.close();
    before = await rowsAt(source.env);
    secrets = await secretsAt(source.env, source.key);
    first = await rotate(source.env);
    second = await rotate(first.env);

    const unkeyed = ({ VaultKey: _, SingleRun, ...tables }) =>
      JSON.stringify([SingleRun.length, tables], (name, value) =>
        /^(sealed|keyVersion|digest|idempotencyKey|intent)$/.test(name)
          ? value !== null
          : typeof value === "bigint"
            ? Number(value)
            : value,
      );
    expect(unkeyed(await rowsAt(second.env))).toEqual(unkeyed(before));
    const kept = await secretsAt(second.env, second.key);
    expect(unkeyed(kept)).toEqual(unkeyed(secrets));
    expect(Object.keys(kept).filter((table) => kept[table].length === 0)).toEqual([]);
    expect(Object.values(kept).flat()).not.toContain(undefined);
    for (const key of [source.key, first.key]) {
      expect(
        Object.values(await secretsAt(second.env, key))
          .flat()
          .filter(Boolean),
      ).toEqual([]);
    }
  });

  test("no keyed digest is as it was, in any column or under any seal", async () => {
    const digestsIn = (tables) =>
      Object.entries(tables).flatMap(([table, rows]) =>
        rows.flatMap((row) =>
          Object.entries({ ...row, sealed: null }).flatMap(([field, value]) =>
            (inspect(value, WHOLE).match(/\b[\da-f]{64}\b/g) ?? []).map(
              (digest) => `${table}.${field} ${digest}`,
            ),
          ),
        ),
      );
    const earlier = [before, secrets].flatMap(digestsIn);
    const now = [await rowsAt(second.env), await secretsAt(second.env, second.key)].flatMap(
      digestsIn,
    );

    const kept = earlier.filter((digest) => now.includes(digest));
    expect(earlier.length - kept.length).toBeGreaterThan(5);
    const fields = kept.map((digest) => digest.split(" ")[0]);
    // A keyed one needs its place in reseal.ts, and only another may join the list.
    expect(fields.filter((field) => !UNKEYED.includes(field))).toEqual([]);
  });

  test.skipIf(isClustered)("the old key is set aside, and its work is gone from disk", async () => {
    expect((await readFile(first.oldKeyFile, "utf8")).trim()).toBe(source.key);
    expect((await stat(second.newKeyFile)).mode & 0o777).toBe(0o600);
    const log = await readFile(`${sqliteFile(config)}-wal`).catch(() => Buffer.alloc(0));
    const bytes = Buffer.concat([await readFile(sqliteFile(config)), log]);
    const sealed = Object.values(before).flatMap((rows) => rows.flatMap((row) => row.sealed ?? []));
    expect(sealed.filter((each) => bytes.includes(Buffer.from(each)))).toEqual([]);
  });

  test("a server does not start with an old key", async () => {
    const env = { ...second.env, PATCHBAY_SECRET_KEY: source.key };
    await expect(startAcme(env)).rejects.toThrow(/was retired by `patchbay rotate-master-key`/);
  });

  test("nothing that had run is run again, and what waited still waits", async () => {
    const { at, vendor, services } = await source.expectWorking(second.env);
    const [admin, asker] = [at(source.admin), at(source.asker)];
    const post = (path, key, body = {}) =>
      admin.rest("POST", path, body, { "idempotency-key": key });

    expect((await post("/tools/acme_write", "plain")).body.replayed).toBe(true);
    expect((await post("/tools/acme_write", "once")).body.detail).toMatch(/already used/);
    expect((await post(`/workflows/${source.workflowId}/runs`, "once")).body.id).toBe(source.runId);
    expect(await asker.call("acme_erase", { text: "ran" })).toMatchObject({ replayed: true });
    const held = await asker.call("acme_erase", { text: "waits" });
    expect(approvalPath(held)).toBe(approvalPath(source.held));
    expect(vendor.requests).toEqual([]);

    expect(await itemsOf(admin, source.runId, "read")).toMatchObject([{ outputs: [DONE.json] }]);
    expect(services.sessions.secret).not.toBe(source.services.sessions.secret);
    const holder = { kind: "key", id: admin.keyId };
    const link = new URL(source.services.files.describe(source.file, holder).url);
    expect((await fetch(admin.url + link.pathname + link.search)).status).toBe(403);
  });
});

test("PATCHBAY_SECRET_KEY gives way to a key in a file, which must be new", async () => {
  const env = await copy();
  const newKeyFile = await scratchFile("new.key");
  const rotateToFile = () => rotateMasterKey(readConfig(env), { newKeyFile });
  await expect(rotateMasterKey(readConfig(env))).rejects.toThrow(/--new-key-file must name/);
  await expect(rotateToFile()).rejects.toThrow(/must name a file that holds the new key/);
  await writeFile(newKeyFile, source.key);
  await expect(rotateToFile()).rejects.toThrow(/is not new/);

  const key = randomBytes(32).toString("base64");
  await writeFile(newKeyFile, `\uFEFF${key}\r\n`);
  expect((await rotateToFile()).rows).toBeGreaterThan(10);
  expect((await rotateToFile()).rows).toBeUndefined();
  await source.expectWorking({ ...env, PATCHBAY_SECRET_KEY: key });
});

test("a damaged row stops it with nothing changed, unless it may be skipped", async () => {
  const env = await copy();
  await withStore(readConfig(env), "alone", (store) =>
    store.script(`UPDATE "VendorApp" SET vendor = 'other'`),
  );
  const before = await rowsAt(env);
  await expect(rotate(env)).rejects.toThrow(/^VendorApp \S+ is damaged/);
  expect(await rowsAt(env)).toEqual(before);

  const skipped = [];
  const rotated = await rotate(env, { onDamaged: (row) => skipped.push(row) });
  expect(skipped).toEqual([`VendorApp ${before.VendorApp[0].id}`]);
  await source.expectWorking(rotated.env);
});

test("a sealed column that it does not know stops it, and no bytes go unnoticed", async () => {
  await withStore(readConfig(await copy()), "alone", async (store) => {
    const plainBytes = [];
    for (const name of await store.column(store.listTables)) {
      for (const column of (await store.describe(name)).columns) {
        if (column.kind === "bytes" && column.name !== "sealed") plainBytes.push(name);
      }
    }
    // Whatever the vault seals goes in a column named `sealed`, and in OWNERS.
    expect(plainBytes).toEqual(["Import", "ImportPreview"]);

    await store.script(`ALTER TABLE "Toolset" ADD COLUMN sealed TEXT`);
    await expect(sealedTables(store)).rejects.toThrow(/does not cover Toolset\.sealed/);
  });
});

test.runIf(isClustered)("a server that was cut off meanwhile can store nothing", async () => {
  const env = await copy();
  const logs = [];
  const log = createLog("error", { write: (line) => logs.push(line) });
  const database = await openDatabase(readConfig(env), log);
  await database.user.count();
  await queryPostgres(
    env.DATABASE_URL,
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND pid <> pg_backend_pid()`,
  );
  await rotate(env);

  const write = database.organization.create({ data: { id: "late", name: "" } });
  await expect(write).rejects.toThrow(/cannot use its database/);
  await expect
    .poll(() => logs.join(), { timeout: 10_000 })
    .toMatch(/master key was rotated after this server started/);
  await closeDatabase(database);
});
