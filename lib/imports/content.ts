import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { mapInTurns } from "@/lib/infra/in-turns";
import type { Hints } from "@/lib/nodes/provider";
import type { ImportedTool, Reading } from "./definition";

/** What an admin has settled about one tool. */
export interface Choice {
  taken: boolean;
  action: string;
  hints: Hints;
  /** The admin gave these hints, so the source's later suggestions do not replace them. */
  corrected: boolean;
}

/** A tool as its source gave it, which later readings are compared with, and what was chosen. */
export interface KeptTool extends ImportedTool {
  choice: Choice;
}

export interface Kept extends Reading {
  tools: KeptTool[];
  /** Of the tools that the source has removed, and an admin has kept. */
  removedKeys?: string[];
}

interface Packed {
  content: Uint8Array<ArrayBuffer>;
  bytes: number;
}

const NEWLINE = 0x0a;

/**
 * One line of JSON for the provider and one for each tool, so that no step is long. Compressed, a
 * thousand tools are one short write.
 */
export async function pack({ tools, ...provider }: Reading): Promise<Packed> {
  const lines = await mapInTurns([provider, ...tools], (part) =>
    Buffer.from(`${JSON.stringify(part)}\n`),
  );
  const text = Buffer.concat(lines);
  return { content: new Uint8Array(await promisify(gzip)(text)), bytes: text.length };
}

export async function unpack<Content extends Reading = Kept>(
  row: Pick<Packed, "content">,
): Promise<Content> {
  const text = await promisify(gunzip)(row.content);
  const [provider, ...tools] = await mapInTurns(linesOf(text), (line) => JSON.parse(line));
  return { ...provider, tools };
}

function* linesOf(text: Buffer): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf(NEWLINE, start);
    yield text.toString("utf8", start, end);
    start = end + 1;
  }
}
