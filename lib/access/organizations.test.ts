import { expect, test } from "vitest";
import { OWNER } from "@/testing/owner";
import { startPatchbay } from "@/testing/patchbay";

const team = { name: "Team", ...OWNER };

async function freshInstallation() {
  const { organizations, database } = (await startPatchbay()).services;
  return { organizations, database, token: (await organizations.setupToken()) ?? "" };
}

test("the setup token works once, and a failed attempt does not use it up", async () => {
  const { organizations, token } = await freshInstallation();
  for (const wrong of ["", token.slice(1), "é".repeat(token.length)]) {
    await expect(organizations.setUp(wrong, team)).rejects.toThrow(/wrong or has been used/);
  }
  await expect(organizations.setUp(token, { ...team, password: "short" })).rejects.toThrow(/8 to/);

  await organizations.setUp(` ${token}\r\n`, team);

  expect(await organizations.setupToken()).toBeUndefined();
  for (const spent of [token, ""]) {
    await expect(organizations.setUp(spent, team)).rejects.toThrow(/wrong or has been used/);
  }
});

test("of setups that race, one wins and the others leave nothing behind", async () => {
  const { organizations, database, token } = await freshInstallation();

  const outcomes = await Promise.all(
    ["a", "b", "c", "a"].map((name) =>
      organizations.setUp(token, { ...team, email: `${name}@example.com` }).then(
        () => "won",
        (error) => error.code,
      ),
    ),
  );

  expect(outcomes.toSorted()).toEqual(["forbidden", "forbidden", "forbidden", "won"]);
  expect([await database.user.count(), await database.organization.count()]).toEqual([1, 1]);
});

test("creating an organization ends setup, and reuses its owner's account", async () => {
  const { organizations, database, token } = await freshInstallation();
  await organizations.create(team);
  await organizations.create({ name: "Second", email: OWNER.email.toUpperCase() });
  expect(await organizations.acceptsSetupToken(token)).toBe(false);
  expect([await database.user.count(), await database.organization.count()]).toEqual([1, 2]);
});

test("an account that an invitation made owns no new organization until it is vouched for", async () => {
  const { services, createTeam } = await startPatchbay();
  const email = "invited@example.com";
  await (await createTeam()).addMember("viewer", email);
  const create = () => services.organizations.create({ name: "Second", email });
  await expect(create()).rejects.toThrow(/user reset-password/);

  await services.accounts.resetPassword(email, "a new password");

  expect(await services.members.owner(await create())).toMatchObject({ name: email });
});
