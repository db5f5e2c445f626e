import { once } from "node:events";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { unpack } from "@/lib/imports/content";
import type { Reading } from "@/lib/imports/definition";
import { PatchbayError } from "@/lib/infra/errors";
import { describeSize } from "@/lib/infra/sizes";
import type { Binding, SignIn } from "./binding";
import { LIMITS } from "./limits";
import type { Answer, Question } from "./reader-thread";

const MAX_IN_LINE = 8;

let inLine = 0;
let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * Reads an OpenAPI description in a thread of its own, one at a time, so that no call waits for it.
 * It reads no file and fetches nothing.
 */
export async function readDescription(
  source: Question,
  limits = LIMITS,
): Promise<Reading<Binding, SignIn>> {
  if (Buffer.byteLength(source.text) > limits.bytes) {
    throw new PatchbayError(
      "too_large",
      `The description is larger than ${describeSize(limits.bytes)}.`,
    );
  }
  if (inLine >= MAX_IN_LINE) {
    throw new PatchbayError(
      "rate_limited",
      "Other descriptions are being read. Try again soon.",
      10,
    );
  }
  inLine++;
  const turn = lastInLine.then(() => askThread(source, limits));
  // It keeps nothing, so that no reading stays in memory.
  lastInLine = Promise.allSettled([turn]).then(() => void inLine--);

  const answer = await turn;
  if ("content" in answer) return unpack<Reading<Binding, SignIn>>(answer);
  throw new PatchbayError(answer.code, answer.message);
}

async function askThread(source: Question, limits: typeof LIMITS): Promise<Answer> {
  const file = path.join(path.dirname(fileURLToPath(import.meta.url)), "description-reader.js");
  // Next would try to bundle the file of a plain `new Worker`.
  const thread: Worker = Reflect.construct(Worker, [
    file,
    {
      workerData: source,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: limits.memoryMib, stackSizeMb: 16 },
    },
  ]);
  const signal = AbortSignal.timeout(limits.seconds * 1000);
  try {
    const [answer] = await once(thread, "message", { signal });
    return answer;
  } catch (error) {
    const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
    if (!isOutOfMemory && !signal.aborted) throw error;
    const limit = isOutOfMemory ? `${limits.memoryMib} MiB of memory` : `${limits.seconds} seconds`;
    const message = `Reading the description takes more than ${limit}. Import a part of it, or give it as JSON.`;
    return { code: "too_large", message };
  } finally {
    await thread.terminate();
  }
}
