import { hash, verify } from "@node-rs/argon2";
import { PatchbayError } from "@/lib/infra/errors";

const MIN_LENGTH = 8;
const MAX_LENGTH = 1024;

/** Argon2id. Normalized, because keyboards differ in how they encode the same accented letter. */
export async function hashPassword(password: string): Promise<string> {
  if (password.length < MIN_LENGTH || password.length > MAX_LENGTH) {
    throw new PatchbayError(
      "invalid_arguments",
      `The password must be ${MIN_LENGTH} to ${MAX_LENGTH} characters long.`,
    );
  }
  return hash(password.normalize("NFKC"));
}

/** Takes as long without a stored hash as with one, so timing does not reveal who has an account. */
export async function verifyPassword(
  stored: string | null | undefined,
  password: string,
): Promise<boolean> {
  const normalized = password.slice(0, MAX_LENGTH + 1).normalize("NFKC");
  if (stored) return verify(stored, normalized);
  await hash(normalized);
  return false;
}
