import { parentPort, workerData } from "node:worker_threads";
import { pack, unpack } from "@/lib/imports/content";
import type { Reading } from "@/lib/imports/definition";
import { type ErrorCode, PatchbayError } from "@/lib/infra/errors";
import type { Binding, SignIn } from "./binding";
import { type DescriptionSource, readDocument } from "./read-document";

export interface Question extends DescriptionSource {
  /** For an import again: what is stored, still packed. */
  former?: { content: Uint8Array<ArrayBuffer> };
}

/** The reading travels packed, so that it can be taken in a few tools at a time. */
export type Answer = { content: Uint8Array<ArrayBuffer> } | { code: ErrorCode; message: string };

async function answer({ former, ...source }: Question): Promise<Answer> {
  try {
    const before = former && (await unpack<Reading<Binding, SignIn>>(former));
    return await pack(await readDocument(source, before));
  } catch (error) {
    if (!(error instanceof PatchbayError)) throw error;
    return { code: error.code, message: error.message };
  }
}

parentPort?.postMessage(await answer(workerData));
