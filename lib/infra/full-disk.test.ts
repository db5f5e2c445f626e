import { spawnSync } from "node:child_process";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp } from "@/lib/maintenance/backup/backup";
import { withStore } from "@/lib/maintenance/store/open-store";
import { startAcme } from "@/testing/acme";
import { DONE, scratchFile } from "@/testing/full-installation";
import { isClustered, storedFiles } from "@/testing/storage";

/** With a limit of 0 bytes on files, this process can write to none, and needs no privilege. */
const limitFiles = (bytes) =>
  spawnSync("prlimit", ["--pid", `${process.pid}`, `--fsize=${bytes}:`]).status === 0;

test.skipIf(isClustered || !limitFiles("unlimited"))(
  "a full disk is named, sends one write at most, loses nothing and passes",
  async () => {
    const { services, vendor, createTeam, logs } = await startAcme();
    const { admin, owner } = await createTeam();
    const { config, database } = services;
    const { uploadUrl } = (await admin.rest("POST", "/files", { name: "a.txt" })).body;
    const upload = () => fetch(uploadUrl, { method: "PUT", body: "text".repeat(5000) });
    const addToolset = () => owner.rest("POST", "/toolsets", { name: "A", tools: ["acme_read"] });
    const backup = await scratchFile();
    vendor.answer(DONE);

    // The recording of requests is a file too.
    vi.stubEnv("TEST_RECORDING", "");
    onTestFinished(() => void limitFiles("unlimited"));
    limitFiles(0);
    const keyed = await admin.rest("POST", "/tools/acme_write", {}, { "idempotency-key": "k" });
    const answers = [await admin.call("acme_write"), await admin.call("acme_write")];
    const [change, put] = [await addToolset(), await upload()];
    const failedBackup = await backUp(config, backup).catch((error) => error);
    const listed = await owner.rest("GET", "/credentials");
    limitFiles("unlimited");

    const FULL = expect.stringContaining("disk is full");
    expect([keyed.status, keyed.body.detail]).toEqual([503, FULL]);
    expect(answers.map(({ error }) => error)).toEqual([FULL, FULL]);
    expect([change.status, change.body.detail]).toEqual([503, FULL]);
    expect([put.status, await put.text()]).toEqual([413, FULL]);
    expect([failedBackup.code, await readdir(path.dirname(backup))]).toEqual(["EFBIG", []]);
    expect([listed.status, vendor.requests, await storedFiles(config)]).toEqual([200, [], []]);
    expect(logs.join()).toContain("Calls are refused until history can be written");
    await expect.poll(() => database.appender.outage(), { timeout: 30_000 }).toBeUndefined();

    // Now the first to meet the full disk is a write that has reached its vendor.
    limitFiles(0);
    const sent = await admin.call("acme_write", { text: "sent" });
    const refused = await admin.call("acme_write", { text: "refused" });
    limitFiles("unlimited");
    expect([sent.items, refused.error, vendor.requests.length]).toEqual([[DONE.json], FULL, 1]);
    await expect
      .poll(() => admin.history(1), { timeout: 30_000 })
      .toMatchObject([{ status: "succeeded", arguments: { text: "sent" } }]);

    expect(await admin.call("acme_write")).toEqual({ items: [DONE.json] });
    expect([(await addToolset()).status, (await upload()).status]).toEqual([201, 201]);
    expect(await withStore(config, "read", (store) => store.checkIntegrity())).toEqual([]);
  },
);
