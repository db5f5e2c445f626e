import { expect, test } from "vitest";
import { OWNER, startPatchbay } from "@/testing/patchbay";

const { members, accounts, organizations } = (await startPatchbay()).services;
const password = "cafe\u0301 au lait";
await organizations.create({ name: "Team", email: OWNER.email, password });

const attempt = (email: string, given: string) =>
  accounts.signIn(email, given).then(
    () => "signed in",
    (error) => error.code,
  );

test("sign-in forgives the email's case and spaces, and how an accent is encoded", async () => {
  const userId = await accounts.signIn(" Owner@Example.com\r\n", "caf\u00e9 au lait");
  expect(await members.find(userId)).toMatchObject({
    organizationName: "Team",
    caller: { name: OWNER.email, role: "owner" },
  });
});

test.each([OWNER.email, "nobody@example.com", "a\0b@example.com", "a\ud800@example.com"])(
  "a failed sign-in as %j does not say who has an account",
  async (email) => {
    await expect(accounts.signIn(email, "wrong")).rejects.toThrow(
      /email and password do not match/,
    );
  },
);

test("an account gets ten attempts, and signing in restores them", async () => {
  const email = "guessed@example.com";
  await organizations.create({ name: "Guessed", email, password });
  await attempt(email, "wrong");
  expect(await attempt(email, password)).toBe("signed in");

  const guesses = Array.from({ length: 12 }, (_, spaces) =>
    attempt(email + " ".repeat(spaces), "wrong"),
  );

  expect((await Promise.all(guesses)).filter((code) => code === "unauthorized")).toHaveLength(10);
  expect(await attempt(email, password)).toBe("rate_limited");
  expect(await attempt(OWNER.email, password)).toBe("signed in");
});
