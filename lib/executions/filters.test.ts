import fc from "fast-check";
import Connection from "libsql";
import { afterEach, expect, test, vi } from "vitest";
import { SqliteConnection } from "@/lib/infra/database/sqlite-connection";
import { newId } from "@/lib/infra/ids";
import { startPatchbay } from "@/testing/patchbay";
import { isClustered } from "@/testing/storage";
import { storedCall } from "@/testing/stored-calls";

const { services, createTeam } = await startPatchbay();
const { admin, organizationId } = await createTeam();
const other = await createTeam();
afterEach(() => void vi.restoreAllMocks());

const START = Date.UTC(2026, 2, 1);
const [busyKey, quietKey, credentialId] = [newId(), newId(), newId()];
const timeOf = (minute: number) => new Date(START + minute * 60_000).toISOString();

// A call a minute. The common values hold more rows than one scan reads.
const calls = Array.from({ length: 5000 }, (_, minute) => ({
  minute,
  tool: minute % 2 ? "slack_send_message" : "http_get",
  status: minute % 97 ? "succeeded" : "failed",
  caller: minute % 13 ? busyKey : quietKey,
  credential: minute % 2 || minute % 1200 === 0 ? credentialId : null,
})).reverse();
for (const team of [organizationId, other.organizationId]) {
  const rows = calls.map(({ minute, tool, status, caller, credential }) =>
    storedCall(team, {
      at: Date.parse(timeOf(minute)),
      tool,
      status,
      callerId: caller,
      credentialId: credential,
    }),
  );
  await services.database.appender.append("Execution", rows);
}

async function listTimes(query: Record<string, string>): Promise<string[]> {
  const times: string[] = [];
  for (let cursor = ""; cursor !== null; ) {
    const parameters = new URLSearchParams({ ...query, limit: "200", cursor });
    const { body } = await admin.rest("GET", `/executions?${parameters}`);
    times.push(...body.items.map((call) => call.startedAt));
    cursor = body.nextCursor;
  }
  return times;
}

test("any combination of filters lists exactly its calls, newest first", async () => {
  const values = fc.record(
    {
      tool: fc.constantFrom("slack_send_message", "http_get"),
      status: fc.constantFrom("succeeded", "failed"),
      caller: fc.constantFrom(busyKey, quietKey),
      credential: fc.constant(credentialId),
    },
    { requiredKeys: [] },
  );
  const minute = fc.nat(2499);
  const seldomTogether = { tool: "http_get", credential: credentialId };
  await fc.assert(
    fc.asyncProperty(values, minute, minute, async (wanted, from, fromEnd) => {
      const to = 5000 - fromEnd;
      const expected = calls
        .filter((call) => Object.entries(wanted).every(([name, value]) => call[name] === value))
        .filter((call) => call.minute >= from && call.minute < to)
        .map((call) => timeOf(call.minute));
      expect(await listTimes({ ...wanted, from: timeOf(from), to: timeOf(to) })).toEqual(expected);
    }),
    { numRuns: 20, examples: [[seldomTogether, 0, 0]] },
  );
});

test.each([
  [{ status: " Failed " }, { status: "failed" }],
  [{ caller: ` ${quietKey.toUpperCase()}` }, { caller: quietKey }],
  [
    { status: "failed", credential: `credential:organization:${credentialId.toUpperCase()}` },
    { status: "failed", credential: credentialId },
  ],
  [
    { tool: "", status: "failed", from: "2026-03-02", to: " 2026-03-02 " },
    { status: "failed", from: timeOf(1440), to: timeOf(2880) },
  ],
])("%j means %j", async (typed, clean) => {
  const expected = await listTimes(clean);
  expect(expected).not.toEqual([]);
  expect(await listTimes(typed)).toEqual(expected);
});

test.each([
  ["status=broken", /"status" must be one of: succeeded, failed, refused/],
  ["caller=Agent", /"caller" .* id of an API key or a person/],
  ["credential=Main", /"credential" .* id or its reference/],
  ["tool=a%00b", /"tool" is not in the expected form/],
  ["from=2026-03-01T09:30", /"from" has no time zone/],
])("%s is refused by the list and by the export", async (query, message) => {
  for (const path of ["/executions", "/executions/export"]) {
    const { status, body } = await admin.rest("GET", `${path}?${query}`);
    expect([status, body.detail]).toEqual([400, expect.stringMatching(message)]);
  }
});

test.skipIf(isClustered).each([
  ["", ""],
  ["tool=http_get", "tool=? AND "],
  ["status=failed", "status=? AND "],
  [`caller=${busyKey}`, "callerId=? AND "],
  [`credential=${credentialId}`, "credentialId=? AND "],
  [`tool=http_get&status=failed&caller=${busyKey}`, "status=? AND "],
  [`tool=http_get&status=succeeded&caller=${quietKey}`, "callerId=? AND "],
  [`tool=http_get&status=succeeded&caller=${busyKey}`, "tool=? AND "],
])("SQLite answers ?%s from the index of the rarest value, unsorted", async (query, column) => {
  const execute = vi.spyOn(SqliteConnection.prototype, "execute");
  await admin.rest("GET", `/executions?${query}&to=2026-04-01&cursor=${newId()}`);
  const statement = execute.mock.calls.map(([sql]) => sql).findLast((sql) => /Execution/.test(sql));

  const connection = new Connection(`${services.config.dataDir}/patchbay.db`);
  const plan = connection.prepare(`EXPLAIN QUERY PLAN ${statement}`).all();
  connection.close();
  expect(plan.map((step) => step.detail)).toEqual([
    expect.stringContaining(`(organizationId=? AND ${column}id>? AND id<?)`),
  ]);
});
