import { invalidArguments } from "@/lib/nodes";

const E164 = /^\+[1-9]\d{6,14}$/;

/** A number as it is dialled: without what people, and their address books, put between digits. */
export function dialled(typed: string): string {
  return (
    typed
      .normalize("NFKC")
      .replace(/[\s\p{Cf}\p{Dash}./]/gu, "")
      .replace(/^tel:/i, "")
      .replace(/^[([]?(?:\+|00)/, "+")
      // The 0 in +44 (0)20 is dialled only at home. Italy's is dialled from abroad too.
      .replace(/^(\+(?!39)\d{1,3}\)?)\(0\)/, "$1")
      .replace(/[()[\]]/g, "")
  );
}

/** In E.164. A country is never guessed: 415 555 0123 would reach Switzerland's +41. */
export function readPhoneNumber(typed: string): string {
  const number = dialled(typed);
  if (E164.test(number)) return number;
  const problem = /^\d+$/.test(number)
    ? "must start with + and its country code"
    : "is not a phone number. Give +, the country code and the number, 7 to 15 digits in all";
  throw invalidArguments(`${JSON.stringify(typed)} ${problem}, as in +1 415 555 0123.`);
}
