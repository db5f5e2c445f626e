import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exactReply } from "./exact-reply";

const LONG = "9007199254740993";
const eventWith = (number) => `id: ${LONG}\r\ndata: {"é\\" ${LONG}":[7,${number}]}\n\n[${number}]`;

test("only long numbers in JSON are quoted, wherever the chunks end", async () => {
  const bytes = Buffer.from(eventWith(LONG));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
      const starts = [0, ...cuts.sort((a, b) => a - b)];
      const chunks = starts.map((start, index) => bytes.subarray(start, starts[index + 1]));
      const reply = ReadableStream.from(chunks).pipeThrough(exactReply());
      expect(await text(reply)).toBe(eventWith(`"${LONG}"`));
    }),
    { numRuns: 30 },
  );
});
