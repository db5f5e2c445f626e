import fc from "fast-check";
import { expect, test } from "vitest";
import { startAcme } from "@/testing/acme";

const { vendor, createTeam } = await startAcme();
const { admin } = await createTeam();

/** A hundred of these notes are about 27,000 tokens. */
const makeNotes = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ text: `${index} ${"word ".repeat(215)}` }));

function serve(notes: { text: string }[]) {
  vendor.answer(({ query }) => {
    const start = Number(query.cursor?.replace("at:", "") ?? 0);
    const end = start + Number(query.limit);
    return {
      json: { notes: notes.slice(start, end), next: end < notes.length ? `at:${end}` : "" },
    };
  });
}

async function readOn(cursor: string | undefined, limit = 100): Promise<unknown[]> {
  const { items, nextCursor, error } = await admin.call("acme_list", { cursor, limit });
  expect(error).toBeUndefined();
  expect(items.length).toBeLessThanOrEqual(limit);
  return nextCursor ? [...items, ...(await readOn(nextCursor, limit))] : items;
}

test("an oversized page is cut, marked and continued", async () => {
  const notes = makeNotes(250);
  serve(notes);

  const first = await admin.call("acme_list");

  expect(JSON.stringify(first).length).toBeLessThan(33_000);
  expect(first.notice).toMatch(/shortened.*nextCursor/);
  expect([...first.items, ...(await readOn(first.nextCursor))]).toEqual(notes);
});

test("a page that fits keeps the vendor's cursor", async () => {
  const notes = makeNotes(3);
  serve(notes);
  const page = await admin.call("acme_list", { limit: 2 });
  expect(page).toEqual({ items: notes.slice(0, 2), nextCursor: "at:2" });
});

test("the rest of a page honours a smaller limit", async () => {
  const notes = makeNotes(45);
  serve(notes);
  const first = await admin.call("acme_list");
  expect([...first.items, ...(await readOn(first.nextCursor, 7))]).toEqual(notes);
});

test.each([
  ["arrive", (notes: { text: string }[]) => [{ text: "new" }, { text: "newer" }, ...notes]],
  ["are deleted", (notes: { text: string }[]) => notes.slice(2)],
])("nothing is lost or repeated when items %s before the cut", async (_name, change) => {
  const notes = makeNotes(120);
  serve(notes);
  const first = await admin.call("acme_list");

  serve(change(notes));

  expect([...first.items, ...(await readOn(first.nextCursor))]).toEqual(notes);
});

test("paging gives each item once, whatever the sizes, equal items included", async () => {
  const sizes = fc.array(fc.constantFrom(0, 10, 9000, 40_000), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(sizes, fc.integer({ min: 1, max: 12 }), async (lengths, limit) => {
      const notes = lengths.map((length) => ({ text: "é".repeat(length) }));
      serve(notes);
      expect(await readOn(undefined, limit)).toEqual(notes);
    }),
    { numRuns: 20 },
  );
});
