import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { promptForPassword } from "./password-prompt";

const BACKSPACE = "\x7f";
const CTRL_D = "\x04";
const UP = "\x1b[A";

function type(keys: string, screen = new PassThrough()) {
  const keyboard = new PassThrough();
  const password = promptForPassword(keyboard, screen);
  keyboard.write(keys);
  return password;
}

test.each([
  ["pasted as two lines", "open sesame\ropen sesame\r"],
  ["pasted with CRLF", "open sesame\r\nopen sesame\r\n"],
  ["corrected", `open sesamo${BACKSPACE}e\ropen sesame\r`],
])("reads a password that is %s, without showing it", async (_how, keys) => {
  const screen = new PassThrough();

  expect(await type(keys, screen)).toBe("open sesame");
  expect(String(screen.read())).toBe("New password: \nThe same again: \n");
});

test.each([
  ["two that differ", "open sesame\ropen barley\r", "The two passwords differ."],
  ["the first recalled as the second", `open sesame\r${UP}\r`, "The two passwords differ."],
  ["Ctrl+D", CTRL_D, "No password was given."],
])("refuses %s", async (_what, keys, message) => {
  await expect(type(keys)).rejects.toThrow(message);
});
