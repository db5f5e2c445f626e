import fc from "fast-check";
import { v7 } from "uuid";
import { expect, test } from "vitest";
import { firstIdAt, ID_PATTERN, newId, timeOfId } from "./ids";

test("ids are distinct and sort in the order they were made, within a millisecond too", () => {
  const ids = Array.from({ length: 5000 }, newId);
  expect([...new Set(ids)].sort()).toEqual(ids);
  expect(ids[0]).toMatch(new RegExp(`^${ID_PATTERN}$`));
});

test("an id tells its time, and firstIdAt parts the ids before a time from the rest", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2 ** 48 - 1 }), (msecs) => {
      const inOrder = [v7({ msecs: msecs - 1 }), firstIdAt(new Date(msecs)), v7({ msecs })];
      expect(inOrder.toReversed().sort()).toEqual(inOrder);
      expect(timeOfId(v7({ msecs }))).toEqual(new Date(msecs));
    }),
  );
});
