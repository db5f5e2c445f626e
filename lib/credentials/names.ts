import { asRead } from "@/lib/infra/database/name-filter";
import { PatchbayError } from "@/lib/infra/errors";

const MAX_NAME_LENGTH = 100;

/** The name itself, or else the first of "Name (2)", "Name (3)" and so on that is free. */
export function freeName(name: string, taken: string[]): string {
  const used = new Set(taken.map(asRead));
  let candidate = name;
  for (let number = 2; used.has(asRead(candidate)); number++) {
    const suffix = ` (${number})`;
    candidate = [...name].slice(0, MAX_NAME_LENGTH - suffix.length).join("") + suffix;
  }
  return candidate;
}

export function requireFreeName(name: string, taken: string[]): void {
  if (!taken.map(asRead).includes(asRead(name))) return;
  throw new PatchbayError(
    "invalid_arguments",
    `Another credential of this type is named "${name}". Agents choose by name, so pick another.`,
  );
}
