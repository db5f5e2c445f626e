import { describe, expect, test } from "vitest";
import { newId } from "@/lib/infra/ids";
import { OWNER } from "@/testing/owner";
import { startPatchbay } from "@/testing/patchbay";

const { members, accounts, organizations, database } = (await startPatchbay()).services;
const password = "cafe\u0301 au lait";
await organizations.create({ name: "Team", email: OWNER.email, password });

const attempt = (email: string, given: string, from = {}) =>
  accounts.signIn(email, given, from).then(
    () => "signed in",
    (error) => error.code,
  );

test("sign-in forgives the email's case and spaces, and how an accent is encoded", async () => {
  const { userId } = await accounts.signIn(" Owner@Example.com\r\n", "caf\u00e9 au lait");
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

test("strangers' guesses are limited, and do not lock the person out", async () => {
  const email = "besieged@example.com";
  await organizations.create({ name: "Besieged", email, password });
  const guessFrom = (address) =>
    Promise.all(Array.from({ length: 11 }, () => attempt(email, "wrong", { address })));
  const from = (address, browserMark?) => attempt(email, password, { address, browserMark });
  const mark = accounts.markBrowser(await accounts.signIn(email, password));
  const othersMark = accounts.markBrowser(await accounts.signIn(OWNER.email, password));

  await guessFrom("192.0.2.1");
  expect(await from("192.0.2.1")).toBe("rate_limited");
  expect(await from("192.0.2.1", mark)).toBe("signed in");
  expect(await from("198.51.100.1")).toBe("signed in");

  for (const last of [2, 3, 4, 5, 6]) await guessFrom(`192.0.2.${last}`);
  for (const given of [undefined, othersMark, `0${mark}`, "."]) {
    expect(await from("198.51.100.1", given)).toBe("rate_limited");
  }
  expect(await from("198.51.100.1", mark)).toBe("signed in");
});

async function newAccount() {
  const email = `${newId()}@example.com`;
  await organizations.create({ name: "Team", email, password });
  return { email, session: await accounts.signIn(email, password) };
}

describe("changing a password", () => {
  test("ends that person's sessions, and only the new password signs in", async () => {
    const [{ email, session }, bystander] = [await newAccount(), await newAccount()];

    await accounts.changePassword(session, password, "a new password");

    expect(await accounts.isCurrent(session)).toBe(false);
    expect(await accounts.isCurrent(bystander.session)).toBe(true);
    expect(await attempt(email, password)).toBe("unauthorized");
    expect(await accounts.isCurrent(await accounts.signIn(email, "a new password"))).toBe(true);
  });

  test.each([
    ["a wrong current one", "wrong", "a new password", /current password is wrong/],
    ["no current one", "", "a new password", /current password is wrong/],
    ["a short new one", password, "short", /must be 8 to 1024/],
  ])("is refused with %s, and changes nothing", async (_what, current, replacement, message) => {
    const { email, session } = await newAccount();

    await expect(accounts.changePassword(session, current, replacement)).rejects.toThrow(message);

    expect(await accounts.isCurrent(session)).toBe(true);
    expect(await attempt(email, password)).toBe("signed in");
  });

  test("allows ten guesses at the current one", async () => {
    const { session } = await newAccount();
    const change = (current) => accounts.changePassword(session, current, "a new password");

    await Promise.allSettled(Array.from({ length: 10 }, () => change("wrong")));

    await expect(change(password)).rejects.toMatchObject({ code: "rate_limited" });
  });

  test("succeeds once when two browsers do it at once", async () => {
    const { session } = await newAccount();

    const results = await Promise.allSettled(
      ["first password", "second password"].map((it) =>
        accounts.changePassword(session, password, it),
      ),
    );

    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("needs no current one from a person who has none, but a session that has not ended", async () => {
    const email = "provider-only@example.com";
    const { id: userId } = await database.user.create({ data: { id: newId(), email } });
    expect(await attempt(email, "")).toBe("unauthorized");
    await accounts.endSessions(userId);

    await expect(accounts.changePassword({ userId, version: 0 }, "", password)).rejects.toThrow(
      /has ended/,
    );
    await accounts.changePassword({ userId, version: 1 }, "", password);

    expect(await attempt(email, password)).toBe("signed in");
  });
});

test("signing out ends that session for whoever holds it, and no other", async () => {
  const { session } = await newAccount();
  const [first, second, third] = [1, 2, 3].map(() => ({ ...session, id: newId() }));

  for (const ended of [first, first, second]) await accounts.signOut(ended);

  const current = await Promise.all([first, second, third].map((it) => accounts.isCurrent(it)));
  expect(current).toEqual([false, false, true]);
  await expect(accounts.changePassword(first, password, "a new password")).rejects.toThrow(
    /has ended/,
  );
  await accounts.changePassword(third, password, "a new password");
});

test("a reset ends every session and lifts a lockout", async () => {
  const { email, session } = await newAccount();
  await Promise.all(Array.from({ length: 10 }, () => attempt(email, "wrong")));
  expect(await attempt(email, password)).toBe("rate_limited");

  await accounts.resetPassword(` ${email.toUpperCase()}`, "a new password");

  expect(await accounts.isCurrent(session)).toBe(false);
  expect(await attempt(email, "a new password")).toBe("signed in");
});
