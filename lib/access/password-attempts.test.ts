import { expect, test } from "vitest";
import { createDigest } from "@/lib/infra/digest";
import { PasswordAttempts } from "./password-attempts";

test("the shared counts are named by no email, address or cookie", async () => {
  const keys = [];
  const note = async (key) => keys.push(key) && 0;
  const coordination = { rateLimiter: () => ({ consume: note, reset: note }) };
  const attempts = new PasswordAttempts(coordination, createDigest([Buffer.alloc(32)]));

  await attempts.byStranger("0:owner@example.com", "192.0.2.1", async () => true);
  await attempts.byKnown("browser:mark", async () => true);

  expect(keys).toEqual(Array(6).fill(expect.stringMatching(/^[0-9a-f]{64}$/)));
  expect(new Set(keys).size).toBe(3);
});
