import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { StartupError } from "@/lib/infra/errors";

/** Never an argument, which other users of the machine and the shell's history would see. */
export async function askForPassword(): Promise<string> {
  if (process.env.PATCHBAY_PASSWORD) return process.env.PATCHBAY_PASSWORD;
  if (!process.stdin.isTTY) {
    throw new StartupError(
      "A password is needed. Set PATCHBAY_PASSWORD, or run this in a terminal.",
    );
  }
  return promptForPassword(process.stdin, process.stderr);
}

/** Asks twice, and shows nothing of what is typed. */
export async function promptForPassword(keyboard: Readable, screen: Writable): Promise<string> {
  const terminal = createInterface({ input: keyboard, terminal: true, historySize: 0 });
  terminal.on("SIGINT", () => process.exit(130));
  // Unlike `question`, the iterator keeps a line that was pasted before it was asked for.
  const lines = terminal[Symbol.asyncIterator]();

  async function ask(question: string): Promise<string> {
    screen.write(question);
    const { done, value } = await lines.next();
    screen.write("\n");
    if (done) throw new StartupError("No password was given.");
    return value;
  }

  try {
    const password = await ask("New password: ");
    const repeated = await ask("The same again: ");
    if (password !== repeated) throw new StartupError("The two passwords differ.");
    return password;
  } finally {
    terminal.close();
  }
}
