// The thread of lex.ts. It is JavaScript, so that it starts alike from source and from the bundle.
import { parentPort, workerData } from "node:worker_threads";
import { Lexer } from "marked";

/** Nesting repeats text, and a table fills its short rows, so tokens can far outgrow their text. */
const MAX_CHARACTERS = 4_000_000;

let characters = 0;

const json = JSON.stringify(Lexer.lex(workerData), (key, value) => {
  characters += key.length + (typeof value === "string" ? value.length : 0) + 6;
  if (characters > MAX_CHARACTERS) throw new RangeError("There are too many tokens.");
  return value;
});

parentPort?.postMessage(json);
