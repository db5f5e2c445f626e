import { describe, expect, test } from "vitest";
import { TestDatabase } from "@/testing/postgres-fixture";
import { POSTGRES_URL } from "@/testing/storage";

const SCHEMA = `
  CREATE TABLE notes (id int PRIMARY KEY, body text);
  CREATE TABLE replies (note int REFERENCES notes DEFERRABLE INITIALLY DEFERRED);
  CREATE TABLE slow_to_commit (id int);
  CREATE FUNCTION doze() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_sleep(40); RETURN NULL; END';
  CREATE CONSTRAINT TRIGGER doze AFTER INSERT ON slow_to_commit
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION doze()`;
const SLEEPING = "wait_event = 'PgSleep'";
const SLOW_STATEMENT = "INSERT INTO notes SELECT -1 FROM pg_sleep(40)";
const SLOW_COMMIT = "INSERT INTO slow_to_commit VALUES (1)";

describe.skipIf(!POSTGRES_URL)("postgres_execute", () => {
  const db = new TestDatabase(SCHEMA);

  test("commits, and reports the command, the count and the returned rows", async () => {
    const answer = await db.execute("INSERT INTO notes VALUES ($1, $2) RETURNING *", ["1", "it's"]);

    const rows = [{ id: 1, body: "it's" }];
    expect(answer).toEqual({ items: [{ command: "INSERT", rowCount: 1, rows }] });
    expect(await db.direct("SELECT * FROM notes WHERE id = 1")).toEqual(rows);
  });

  test.each([
    ["DELETE FROM notes WHERE false", { command: "DELETE", rowCount: 0 }],
    ["DELETE FROM notes WHERE false RETURNING id", { command: "DELETE", rowCount: 0, rows: [] }],
    ["CREATE TABLE more (id int)", { command: "CREATE" }],
    ["CREATE INDEX CONCURRENTLY ON notes (body)", { command: "CREATE" }],
    ["VACUUM notes", { command: "VACUUM" }],
    ["DO 'BEGIN INSERT INTO notes VALUES (2); COMMIT; END'", { command: "DO" }],
  ])("runs %s", async (sql, item) => {
    expect(await db.execute(sql)).toEqual({ items: [item] });
  });

  test.each([
    [1000, 10, 100],
    [2000, 20_000, 1],
  ])(
    "commits in full and marks the cut when too much is returned (%#)",
    async (from, size, kept) => {
      const { items } = await db.execute(`
      INSERT INTO notes SELECT generate_series(${from}, ${from + 999})
      RETURNING repeat('x', ${size})`);

      expect(items).toMatchObject([{ rowCount: 1000, rows: { length: kept } }]);
      expect(items[0].cut).toContain(`${kept} of 1000`);
      expect(await db.direct(`SELECT FROM notes WHERE id / 1000 = ${from / 1000}`)).toHaveLength(
        1000,
      );
    },
  );

  test.each([
    ["INSERT INTO notes VALUES (3), (3)", /^upstream_error: .*23505.*Detail: Key \(id\)=\(3\)/],
    ["WITH n AS (INSERT INTO notes VALUES (3)) INSERT INTO replies VALUES (9)", /^upstream.*23503/],
    ["INSERT INTO notes VALUES (3); SELECT 1", /^invalid_arguments: .*one statement/],
    ["INSERT INTO notes VALUES (3) RETURNING repeat('x', 20000000)", /^too_large: /],
    ["DO 'BEGIN INSERT INTO notes VALUES (3), (3); END'", /^upstream_error: .*that part stays/],
    ["BEGIN", /^invalid_arguments: BEGIN was not run/],
    ["; /* now */ start transaction", /^invalid_arguments: START was not run/],
    ["SET search_path = other", /^invalid_arguments: .*nothing carries over/],
    ["COPY notes FROM STDIN", /^invalid_arguments: .*Use INSERT/],
  ])("fails plainly and writes nothing for %s", async (sql, message) => {
    expect((await db.execute(sql)).error).toMatch(message);
    expect(await db.direct("SELECT FROM notes WHERE id = 3")).toEqual([]);
    expect(await db.sessions("state ~ 'in transaction'")).toEqual([]);
  });

  test("leaves no temporary table for the next call", async () => {
    expect((await db.execute("CREATE TEMP TABLE scratch (id int)")).error).toBeUndefined();
    expect((await db.query("TABLE scratch")).error).toContain("does not exist");
  });

  test.each([
    [SLOW_STATEMENT, /^upstream_error: /],
    [SLOW_COMMIT, /^outcome_unknown: /],
  ])("says whether a lost connection leaves doubt about %s", async (sql, message) => {
    const answer = db.execute(sql);
    const terminate = () => db.sessions(SLEEPING, "pg_terminate_backend(pid)");
    await expect.poll(terminate, { timeout: 10_000 }).toHaveLength(1);

    expect((await answer).error).toMatch(message);
  });
});

describe.skipIf(!POSTGRES_URL)("at the deadline", () => {
  const db = new TestDatabase(SCHEMA, { PATCHBAY_CALL_TIMEOUT_SECONDS: "2" });

  test.each([
    [SLOW_STATEMENT, /^timeout: /],
    [SLOW_COMMIT, /^outcome_unknown: /],
    ["DO 'BEGIN PERFORM pg_sleep(40); END'", /^outcome_unknown: /],
  ])("stops %s on the server", async (sql, message) => {
    expect((await db.execute(sql)).error).toMatch(message);

    await expect.poll(() => db.sessions("true"), { timeout: 10_000 }).toEqual([]);
    expect(await db.direct("TABLE notes")).toEqual([]);
  });
});
