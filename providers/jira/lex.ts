import { once } from "node:events";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Token } from "marked";
import { PatchbayError } from "@/lib/nodes";

const MAX_THREADS = 4;
const MAX_MEMORY_MIB = 48;
const MAX_MS = 10_000;

const underWay = new Set<Promise<unknown>>();

/** Even a short text can take the lexer minutes, so it runs where no other call waits for it. */
export async function lex(markdown: string, maxMs = MAX_MS): Promise<Token[]> {
  while (underWay.size >= MAX_THREADS) await Promise.race(underWay);
  const tokens = askThread(markdown, maxMs);
  const turn: Promise<unknown> = Promise.allSettled([tokens]).then(() => underWay.delete(turn));
  underWay.add(turn);
  return tokens;
}

async function askThread(markdown: string, maxMs: number): Promise<Token[]> {
  const file = path.join(path.dirname(fileURLToPath(import.meta.url)), "markdown-lexer.js");
  const resourceLimits = { maxOldGenerationSizeMb: MAX_MEMORY_MIB };
  // Next would try to bundle the file of a plain `new Worker`.
  const thread: Worker = Reflect.construct(Worker, [
    file,
    { workerData: markdown, execArgv: [], resourceLimits },
  ]);
  const signal = AbortSignal.timeout(maxMs);
  try {
    const [json] = await once(thread, "message", { signal });
    return JSON.parse(json);
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    const isLimit = signal.aborted || name === "RangeError" || code === "ERR_WORKER_OUT_OF_MEMORY";
    throw isLimit ? tooTangled() : error;
  } finally {
    // A thread that fails as it is stopped would otherwise end the process.
    await thread.on("error", () => {}).terminate();
  }
}

export function tooTangled(): PatchbayError {
  const message = "The Markdown is too tangled to read. Put logs and the like in a code block.";
  return new PatchbayError("too_large", message);
}
