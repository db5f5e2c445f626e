import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { readConfig } from "@/lib/infra/config";
import { sqliteFile } from "@/lib/infra/database/sqlite-file";
import { S3_URL, scratchS3 } from "@/testing/bucket";
import { embeddedStorage, rowsAt, startFullInstallation } from "@/testing/full-installation";
import { isClustered, POSTGRES_URL, scratchPostgres, storedFiles } from "@/testing/storage";
import { moveToPostgres } from "./move";

// It is the same move in a clustered run.
describe.skipIf(!POSTGRES_URL || isClustered)("moving to PostgreSQL", () => {
  test("keeps every row, secret and file, and leaves SQLite as it was", async () => {
    const source = await startFullInstallation(await embeddedStorage());
    const { config, database } = source.services;
    const env = { ...source.env, DATABASE_URL: await scratchPostgres() };
    await expect(moveToPostgres(readConfig(env))).rejects.toThrow(/is using .*patchbay\.db/);

    const odd = { name: "a\0b", scopes: ["\0", "\\u0000", "\ud800", "😀"] };
    await database.apiKey.update({ where: { id: "0" }, data: odd });
    await source.services.close();
    const rows = await rowsAt(source.env);
    Object.assign(rows.ApiKey[0], { name: "a�b", scopes: ["�", "\\u0000", "�", "😀"] });
    const before = await readFile(sqliteFile(config), "hex");

    expect(await moveToPostgres(readConfig(env))).toMatchObject({ files: 0, replaced: 2 });

    expect((await readFile(sqliteFile(config), "hex")) === before).toBe(true);
    await expect(moveToPostgres(readConfig(env))).rejects.toThrow(/already data in the Postg/);
    expect(await rowsAt(env)).toEqual(rows);
    await source.expectWorking(env);
  });

  test.skipIf(!S3_URL)("takes the files to S3 when that is set", async () => {
    const source = await startFullInstallation(await embeddedStorage());
    await source.services.close();
    const target = { DATABASE_URL: await scratchPostgres(), PATCHBAY_S3_URL: await scratchS3() };
    const env = { ...source.env, ...target };

    expect(await moveToPostgres(readConfig(env))).toMatchObject({ files: 2 });

    expect(await storedFiles(source.services.config)).toHaveLength(2);
    await source.expectWorking(env);
  });
});

test.for([
  ["", /Set DATABASE_URL/],
  ["postgres://unused.example.com/patchbay", /has no data in .*patchbay\.db/],
])("a move needs both ends (%#)", async ([DATABASE_URL, cause]) => {
  const config = readConfig({ ...(await embeddedStorage()), DATABASE_URL });
  await expect(moveToPostgres(config)).rejects.toThrow(cause);
});
